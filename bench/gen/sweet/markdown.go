package main

import (
	"fmt"
	"math/rand/v2"
)

// inlineMarkdown includes work for the renderer's typographer and link finder.
var inlineMarkdown = []string{
	"%,", "*%*", "**%**", "~~%~~", "`%()`", `"%"`, "-- %...", "&amp; %",
	"[%](https://example.com/%)", "![%](%.png)", "https://example.org/%",
}

// markdown returns documents like a project's README files.
func markdown(r *rand.Rand) (files, error) {
	const documents, sections = 500, 40
	p := newProse(r)
	out := files{}
	for i := range documents {
		doc := fmt.Appendf(nil, "# %s\n", capitalize(p.phrase(1, 4)))
		for range sections {
			doc = fmt.Appendf(doc, "\n## %s\n\n%s\n\n", capitalize(p.phrase(1, 5)), p.paragraph(inlineMarkdown))
			doc = appendBlock(doc, p)
		}
		out[fmt.Sprintf("%03d.md", i)] = doc
	}
	return out, nil
}

// appendBlock appends a list, a table, some code or a quotation.
func appendBlock(doc []byte, p *prose) []byte {
	blocks := []struct{ open, row, close string }{
		{"", "- %s\n  - %s\n", ""},
		{"", "1. **%s**: %s\n", ""},
		{"| name | meaning |\n| --- | :-: |\n", "| `%s` | %s |\n", ""},
		{"```go\n", "%s := find(%q)\n", "```\n"},
		{"", "> *%s* %s\n", ""},
	}
	block := blocks[p.r.IntN(len(blocks))]
	doc = append(doc, block.open...)
	for range between(p.r, 2, 8) {
		doc = fmt.Appendf(doc, block.row, p.word(), p.phrase(3, 9))
	}
	return append(doc, block.close...)
}
