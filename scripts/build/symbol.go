package build

import (
	"debug/elf"
	"regexp"
	"strconv"
	"strings"

	"goexp/scripts/mode"
)

// DictionaryInfix stands between the package and the instantiation in the
// symbol of a dictionary.
const DictionaryInfix = "..dict."

// A Role is what a symbol has to do with generics.
type Role int

const (
	Unrelated  Role = iota
	Dictionary      // of one instantiation
	Concrete        // code for real type arguments: a stencil, or a wrapper around a shared body
	Shaped          // a body for the type arguments of one GC shape
	Opaque          // a body for all type arguments
	Witness         // a small function that opaque bodies share
)

var foldedName = regexp.MustCompile(`\[go\.folded\.(\d+)`)

// Copies returns how many equivalent functions the linker folded into symbol, itself included.
func Copies(symbol elf.Symbol) int {
	copies := 1
	if match := foldedName.FindStringSubmatch(symbol.Name); match != nil {
		copies, _ = strconv.Atoi(match[1])
	}
	return copies
}

// RoleOf tells by its name the role of a symbol that m built.
func RoleOf(symbol elf.Symbol, m mode.Mode) Role {
	switch name := symbol.Name; {
	case strings.Contains(name, DictionaryInfix):
		return Dictionary
	case elf.ST_TYPE(symbol.Info) != elf.STT_FUNC:
		return Unrelated
	case strings.HasPrefix(name, "go:opaque.") || strings.Contains(name, ";stub("):
		return Witness
	case strings.HasPrefix(name, "type:") || strings.HasPrefix(name, "go:") || !strings.Contains(name, "["):
		return Unrelated
	case strings.Contains(name, "go.shape.$"):
		return Opaque
	case strings.Contains(name, "go.shape.") || Copies(symbol) > 1 && !m.Has("fullstencil"):
		return Shaped
	}
	return Concrete
}
