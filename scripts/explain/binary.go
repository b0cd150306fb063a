package explain

import (
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"

	"goexp/scripts/build"
	"goexp/scripts/mode"
)

// code is what a binary holds for one generic.
type code struct {
	text, dictionary uint64
	folded           int                            // functions that the linker dropped
	saved            uint64                         // their bytes
	typeArgs         map[build.Role]map[string]bool // of each body
}

// copies counts bodies. Where some are shared, the rest are only wrappers.
func (c *code) copies() int {
	return cmp.Or(min(len(c.typeArgs[build.Opaque]), 1), len(c.typeArgs[build.Shaped]), len(c.typeArgs[build.Concrete]))
}

// witnessesID stands for a declaration, in the row of puredict's witnesses.
const witnessesID = "puredict (witnesses)"

// readBinary returns the code of each generic, and the declarations that have
// any instruction in the binary.
func (s *sources) readBinary(path string, m mode.Mode) (byDecl map[string]*code, live map[string]bool, err error) {
	binary, err := elf.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer binary.Close()
	symbols, symbolsErr := binary.Symbols()
	data, dwarfErr := binary.DWARF()
	if err := errors.Join(symbolsErr, dwarfErr); err != nil {
		return nil, nil, fmt.Errorf("explain needs symbols and DWARF; leave -s and -w out of -ldflags: %w", err)
	}

	entries := map[uint64]*decl{} // at the start of each function
	for _, symbol := range symbols {
		entries[symbol.Value] = nil
	}
	live = map[string]bool{}
	err = s.eachLine(data, func(address uint64, d *decl) {
		live[d.id] = true
		if first, isEntry := entries[address]; isEntry && first == nil {
			entries[address] = d
		}
	})

	byDecl = map[string]*code{}
	for _, symbol := range symbols {
		role := build.RoleOf(symbol, m)
		if role == build.Unrelated {
			continue
		}
		isDictionary := role == build.Dictionary
		plain, typeArgs := splitTypeArgs(strings.Replace(symbol.Name, build.DictionaryInfix, ".", 1))
		id, isBody := s.symbolID(plain), !strings.HasSuffix(plain, "-fm")
		if role == build.Witness {
			id, isBody = witnessesID, false
		} else if d := entries[symbol.Value]; d != nil && !isDictionary {
			if !d.generic {
				continue // a plain closure, named after a generic that inlined its function
			}
			id, isBody = d.id, d.id == id
		}
		if byDecl[id] == nil {
			byDecl[id] = &code{typeArgs: map[build.Role]map[string]bool{build.Concrete: {}, build.Shaped: {}, build.Opaque: {}}}
		}
		c, dropped := byDecl[id], build.Copies(symbol)-1
		c.folded += dropped
		c.saved += uint64(dropped) * symbol.Size
		if isDictionary {
			c.dictionary += symbol.Size
		} else if c.text += symbol.Size; isBody {
			c.typeArgs[role][typeArgs] = true
		}
	}
	return byDecl, live, err
}

// eachLine calls visit for each entry of the line table that is in a declaration.
func (s *sources) eachLine(data *dwarf.Data, visit func(address uint64, d *decl)) error {
	for units := data.Reader(); ; units.SkipChildren() {
		unit, err := units.Next()
		if unit == nil {
			return err
		}
		lines, err := data.LineReader(unit)
		if err != nil {
			return err
		}
		files := map[*dwarf.LineFile]file{}
		for entry := new(dwarf.LineEntry); lines != nil; {
			if err := lines.Next(entry); err == io.EOF {
				break
			} else if err != nil {
				return err
			}
			f, ok := files[entry.File]
			if !ok && entry.File != nil {
				f, _ = s.trimmedFile(strings.TrimPrefix(entry.File.Name, "./"))
				files[entry.File] = f
			}
			if d := s.declAt(f, entry.Line); d != nil && !entry.EndSequence {
				visit(entry.Address, d)
			}
		}
	}
}

// splitTypeArgs separates a name such as "p.(*T[int]).M" into "p.(*T).M" and "[int]".
func splitTypeArgs(name string) (plain, typeArgs string) {
	var outside, inside strings.Builder
	depth := 0
	for i := 0; i < len(name); i++ {
		token := name[i : i+1]
		switch token {
		case `"`: // a struct tag, whose brackets need not balance
			if tag, err := strconv.QuotedPrefix(name[i:]); err == nil {
				token, i = tag, i+len(tag)-1
			}
		case "[":
			depth++
		}
		if depth > 0 {
			inside.WriteString(token)
		} else {
			outside.WriteString(token)
		}
		if token == "]" {
			depth--
		}
	}
	return outside.String(), inside.String()
}

var pointerReceiver = strings.NewReplacer("(*", "", ")", "", "-fm", "")

// symbolID returns the ID of the declaration that a symbol without type arguments names.
func (s *sources) symbolID(plain string) string {
	dirEnd := strings.LastIndex(plain, "/") + 1
	base, name, _ := strings.Cut(plain[dirEnd:], ".")
	pkg, _ := url.PathUnescape(plain[:dirEnd] + base)
	return declID(s.packageOf(pkg), pointerReceiver.Replace(name))
}
