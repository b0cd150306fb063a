package build

import (
	"context"
	"crypto/sha256"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"strings"
)

// A Size is the bytes in a binary, and in its parts.
type Size struct {
	File, Stripped int64
	Text           int64 // includes Generic
	Generic        int64 // bodies, their closures and wrappers, and witnesses; includes Shaped
	Shaped         int64
	ROData         int64 // includes Dictionaries
	PCLNTab        int64
	Types          int64
	Dictionaries   int64
	DWARF          int64 // as stored, which is compressed

	Hash string // of the file
}

// KeepSymbols are linker flags that override a user's -s and -w.
const KeepSymbols = "-s=false -w=false"

// Size builds t as a user would, at path, and measures it.
func (b *Builder) Size(ctx context.Context, t Target, path string) (Size, error) {
	defer os.Remove(path)
	link := func(ldflags string) ([]byte, error) {
		if _, err := b.Binary(ctx, t, path, ldflags); err != nil {
			return nil, err
		}
		return os.ReadFile(path)
	}
	stripped, err := link("-s -w")
	if err != nil {
		return Size{}, err
	}
	whole, err := link("")
	if err != nil {
		return Size{}, err
	}
	size := Size{File: int64(len(whole)), Stripped: int64(len(stripped)), Hash: fmt.Sprintf("%.8x", sha256.Sum256(whole))}

	file, err := elf.Open(path)
	if err != nil {
		return Size{}, err
	}
	defer file.Close()
	parts := map[string]*int64{".text": &size.Text, ".rodata": &size.ROData, ".gopclntab": &size.PCLNTab, ".go.type": &size.Types}
	for _, section := range file.Sections {
		// Position-independent binaries keep some of these under .data.rel.ro.
		if part := parts[strings.TrimPrefix(section.Name, ".data.rel.ro")]; part != nil {
			*part += int64(section.FileSize)
		} else if strings.HasPrefix(section.Name, ".debug_") {
			size.DWARF += int64(section.FileSize)
		}
	}
	symbols, err := file.Symbols()
	if errors.Is(err, elf.ErrNoSymbols) { // the user's -ldflags strip them
		symbols, err = b.linkSymbols(ctx, t, path)
	}
	if err != nil {
		return Size{}, err
	}
	for _, symbol := range symbols {
		switch bytes := int64(symbol.Size); RoleOf(symbol, b.Toolchain.Mode) {
		case Dictionary:
			size.Dictionaries += bytes
		case Shaped:
			size.Shaped += bytes
			size.Generic += bytes
		case Concrete, Opaque, Witness:
			size.Generic += bytes
		}
	}
	return size, nil
}

// linkSymbols builds t to path with a symbol table, and returns that table.
func (b *Builder) linkSymbols(ctx context.Context, t Target, path string) ([]elf.Symbol, error) {
	if _, err := b.Binary(ctx, t, path, KeepSymbols); err != nil {
		return nil, err
	}
	file, err := elf.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Symbols()
}
