package main

import (
	"math/rand/v2"
	"strings"
)

// A prose makes up text whose words are about as unevenly common as those of English.
type prose struct {
	r          *rand.Rand
	vocabulary []string // the commonest first
	rank       *rand.Zipf
}

func newProse(r *rand.Rand) *prose {
	const consonants, vowels = "bcdfghklmnprstvw", "aeiou"
	vocabulary := strings.Fields("the of and to a in is that it for as with was on by")
	for len(vocabulary) < 20_000 {
		var word []byte
		for range between(r, 2, 4) {
			word = append(word, consonants[r.IntN(len(consonants))], vowels[r.IntN(len(vowels))])
		}
		vocabulary = append(vocabulary, string(word))
	}
	return &prose{r, vocabulary, rand.NewZipf(r, 1.1, 2, uint64(len(vocabulary)-1))}
}

func (p *prose) word() string { return p.vocabulary[p.rank.Uint64()] }

// phrase returns from lo to hi words.
func (p *prose) phrase(lo, hi int) string {
	words := make([]string, between(p.r, lo, hi))
	for i := range words {
		words[i] = p.word()
	}
	return strings.Join(words, " ")
}

// paragraph returns a few sentences. In each, a word stands for the % in one of markup.
func (p *prose) paragraph(markup []string) string {
	sentences := make([]string, between(p.r, 2, 6))
	for i := range sentences {
		marked := strings.ReplaceAll(markup[p.r.IntN(len(markup))], "%", p.word())
		sentences[i] = capitalize(p.phrase(2, 10)) + " " + marked + " " + p.phrase(2, 10) + "."
	}
	return strings.Join(sentences, "\n")
}

func capitalize(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
