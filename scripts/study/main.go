// Study writes docs/study.md, its charts and the README's headline figures, from
// the templates here and the raw files under results/. Run it as make study.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"text/template"

	"goexp/scripts/fsutil"
)

func main() {
	log.SetFlags(0)
	files, err := render(".")
	if err != nil {
		log.Fatal(err)
	}
	for name, data := range files {
		if err := fsutil.WriteFile(name, data); err != nil {
			log.Fatal(err)
		}
	}
}

var headlineBlock = regexp.MustCompile(`(?s)<!-- make study writes this -->\n(.*)<!-- end -->`)

// render returns the generated files of the checkout at root, by their paths in it.
func render(root string) (map[string][]byte, error) {
	runs, err := readRuns(filepath.Join(root, "results"))
	if err != nil {
		return nil, err
	}
	charts := gallery{}
	pages, err := template.New("").Option("missingkey=error").Funcs(template.FuncMap{
		"list":     func(items ...string) []string { return items },
		"ratio":    ratio,
		"factors":  cell(factorCell).table,
		"percents": cell(percentCell).table,
		"values":   cell(valueCell).table,
		"dots":     charts.dots,
		"lines":    charts.lines,
	}).ParseGlob(filepath.Join(root, "scripts", "study", "*.tmpl"))
	if err != nil {
		return nil, err
	}
	var study, headlines bytes.Buffer
	if err := pages.ExecuteTemplate(&study, "study.md.tmpl", runs); err != nil {
		return nil, err
	}
	if err := pages.ExecuteTemplate(&headlines, "headlines.md.tmpl", runs); err != nil {
		return nil, err
	}

	readme, err := os.ReadFile(filepath.Join(root, "README.md"))
	if err != nil {
		return nil, err
	}
	block := headlineBlock.FindSubmatchIndex(readme)
	if block == nil {
		return nil, fmt.Errorf("README.md has no place for the headlines; it must match %s", headlineBlock)
	}
	files := map[string][]byte{
		"docs/study.md": study.Bytes(),
		"README.md":     bytes.Join([][]byte{readme[:block[2]], headlines.Bytes(), readme[block[3]:]}, nil),
	}
	for name, svg := range charts {
		files["docs/"+name] = svg
	}
	return files, nil
}
