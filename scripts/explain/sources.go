package explain

import (
	"context"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"goexp/scripts/build"
	"goexp/scripts/workload"
)

// sources finds the declaration at a position in the target or its imports.
type sources struct {
	target   build.Target
	packages map[string]sourcePackage // by import path
	parsed   map[file][]*decl
	decls    map[string]*decl // of the parsed files, by ID
}

type sourcePackage struct {
	ImportPath, Name, Dir string
	Standard              bool
	Module                struct{ Main bool }
}

// A file is a source file of a package.
type file struct{ pkg, name string }

type position struct {
	file
	line, column int
}

// A decl is a top-level function or method.
type decl struct {
	id         string // as declID gives it
	start, end position
	generic    bool
}

// declID names a function F or a method T.M of a package.
func declID(pkg, name string) string { return pkg + " " + name }

func listSources(ctx context.Context, builder *build.Builder, target build.Target) (*sources, error) {
	args := []string{"-deps", "-json=ImportPath,Name,Dir,Standard,Module"}
	if target.Kind == workload.Test {
		args = append(args, "-test")
	}
	out, err := builder.List(ctx, target.Source, append(args, target.ImportPath)...)
	if err != nil {
		return nil, err
	}
	s := &sources{target, map[string]sourcePackage{}, map[file][]*decl{}, map[string]*decl{}}
	for packages := json.NewDecoder(strings.NewReader(out)); packages.More(); {
		var p sourcePackage
		if err := packages.Decode(&p); err != nil {
			return nil, err
		}
		// Leave out the test's main package, and the variants, "p [p.test]", that it builds.
		if !strings.Contains(p.ImportPath, " ") && p.ImportPath != target.ImportPath+".test" {
			s.packages[p.ImportPath] = p
		}
	}
	return s, nil
}

// diagnosticFlags asks for -m. The standard library can do without: a package
// that instantiates its generics also compiles them.
func (s *sources) diagnosticFlags() (flags []string) {
	for _, p := range s.packages {
		if !p.Standard || p.ImportPath == s.target.ImportPath {
			flags = append(flags, "-gcflags="+p.ImportPath+"=-m")
		}
	}
	return flags
}

// packageOf returns the import path for a package as symbols and -m spell it.
func (s *sources) packageOf(name string) string {
	if _, ok := s.packages[name]; !ok && (name == "main" || name == s.target.ImportPath+"_test") {
		return s.target.ImportPath
	}
	return name
}

var moduleVersion = regexp.MustCompile(`@[^/]*`)

// trimmedFile returns the file that -trimpath calls name.
func (s *sources) trimmedFile(name string) (f file, ok bool) {
	dir, base := path.Split(name)
	f = file{moduleVersion.ReplaceAllString(strings.TrimSuffix(dir, "/"), ""), base}
	_, ok = s.packages[f.pkg]
	return f, ok
}

func (s *sources) path(f file) string { return filepath.Join(s.packages[f.pkg].Dir, f.name) }

// declAt returns the declaration that spans a line, or nil.
func (s *sources) declAt(f file, line int) *decl {
	decls, ok := s.parsed[f]
	if !ok {
		decls = s.parse(f)
		s.parsed[f] = decls
	}
	i, _ := slices.BinarySearchFunc(decls, line, func(d *decl, line int) int { return d.end.line - line })
	if i < len(decls) && decls[i].start.line <= line {
		return decls[i]
	}
	return nil
}

// parse returns the functions of f. Assembly and generated files have none.
func (s *sources) parse(f file) (decls []*decl) {
	if _, known := s.packages[f.pkg]; !known || path.Ext(f.name) != ".go" {
		return nil
	}
	text, err := os.ReadFile(s.path(f))
	if err != nil {
		return nil
	}
	// The go/parser of an earlier release objects to generic methods, and reads on.
	fset := token.NewFileSet()
	syntax, _ := parser.ParseFile(fset, f.name, text, parser.AllErrors|parser.SkipObjectResolution)
	for _, node := range syntax.Decls {
		fn, ok := node.(*ast.FuncDecl)
		if !ok {
			continue
		}
		name := fn.Name.Name
		if fn.Recv != nil && len(fn.Recv.List) == 1 {
			for n := range ast.Preorder(fn.Recv.List[0].Type) {
				if ident, ok := n.(*ast.Ident); ok {
					name = ident.Name + "." + name
					break
				}
			}
		}
		beforeParams := text[fset.Position(fn.Pos()).Offset:fset.Position(fn.Type.Params.Opening).Offset]
		d := &decl{
			id:      declID(f.pkg, name),
			start:   position{file: f, line: fset.Position(fn.Pos()).Line},
			end:     position{file: f, line: fset.Position(fn.End()).Line},
			generic: slices.Contains(beforeParams, '['),
		}
		decls, s.decls[d.id] = append(decls, d), d
	}
	return decls
}
