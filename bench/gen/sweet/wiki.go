package main

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
)

var wikiMarkup = []string{"%,", "[[%]]", "''%''", "'''%'''", "{{cite|%}}", "<ref>%</ref>"}

// wiki returns a compressed MediaWiki dump.
func wiki(r *rand.Rand) (files, error) {
	const articles = 1000 // as many as bleve-index reads by default

	type page struct {
		Title string `xml:"title"`
		ID    int    `xml:"id"`
		Text  string `xml:"revision>text"`
	}
	dump := struct {
		XMLName xml.Name `xml:"mediawiki"`
		Site    string   `xml:"siteinfo>sitename"`
		Pages   []page   `xml:"page"`
	}{Site: "Generated"}

	p := newProse(r)
	for id := 1; id <= articles; id++ {
		var text []byte
		for range between(r, 1, 5) {
			text = fmt.Appendf(text, "== %s ==\n%s\n\n", capitalize(p.phrase(1, 3)), p.paragraph(wikiMarkup))
		}
		// The title is the index's key, so it must be unique.
		dump.Pages = append(dump.Pages, page{fmt.Sprintf("%s (%d)", capitalize(p.phrase(1, 3)), id), id, string(text)})
	}
	data, err := xml.Marshal(dump)
	if err != nil {
		return nil, err
	}
	data, err = bzip2(data)
	return files{"wiki.xml.bz2": data}, err
}

// bzip2 runs the program, because compress/bzip2 only decompresses.
func bzip2(data []byte) ([]byte, error) {
	cmd := exec.Command("bzip2", "-9", "-c")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(data), os.Stderr
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("the bzip2 program is not on PATH; install it, and run again")
	}
	if err != nil {
		return nil, fmt.Errorf("running bzip2: %w", err)
	}
	return out, nil
}
