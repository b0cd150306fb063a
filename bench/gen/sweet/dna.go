package main

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
)

//go:embed kmers.lua
var kmersLua []byte

// lua returns a Lua program, and the sequence that it counts in.
func lua(r *rand.Rand) (files, error) {
	return files{"kmers.lua": kmersLua, "sequence.txt": wrap(bases(r, 300_000))}, nil
}

// genome returns a FASTA sequence in which families of repeats lie between
// unique stretches. krishna reports matches of 400 bases and 94% identity, and
// any two copies of a repeat are longer and closer than that.
func genome(r *rand.Rand) (files, error) {
	const families, copies = 50, 8
	var repeats [][]byte
	for range families {
		original := bases(r, between(r, 600, 2000))
		for range copies {
			repeat := slices.Clone(original)
			for range len(repeat) / 100 {
				repeat[r.IntN(len(repeat))] = base(r)
			}
			if r.IntN(3) == 0 {
				reverseComplement(repeat)
			}
			repeats = append(repeats, repeat)
		}
	}
	var sequence []byte
	for _, i := range r.Perm(len(repeats)) {
		sequence = append(sequence, bases(r, between(r, 500, 3000))...)
		sequence = append(sequence, repeats[i]...)
	}
	return files{"genome.fa": append([]byte(">chr1\n"), wrap(sequence)...)}, nil
}

// alignments returns GFF as PALS would write it for a genome with families of
// repeats: a line for each two copies of a repeat, with slightly ragged ends.
func alignments(r *rand.Rand) (files, error) {
	const families, contigs, ragged = 600, 8, 8
	type repeat struct{ contig, start, strand int }
	var gff []byte
	var ends [contigs]int
	for range families {
		length := between(r, 500, 3000)
		var family []repeat
		for range between(r, 3, 20) {
			contig := r.IntN(contigs)
			a := repeat{contig, ends[contig] + between(r, 100, 5000), r.IntN(2)}
			ends[contig] = a.start + length
			for _, b := range family {
				from, to := r.IntN(ragged), length-r.IntN(ragged)
				gff = fmt.Appendf(gff, "chr%d\tpals\thit\t%d\t%d\t%d\t%c\t.\tTarget chr%d %d %d; maxe 0.0%d\n",
					a.contig, a.start+from, a.start+to, (to-from)*9/10, "+-"[a.strand^b.strand],
					b.contig, b.start+from, b.start+to, between(r, 1, 6))
			}
			family = append(family, a)
		}
	}
	return files{"alignments.gff": gff}, nil
}

func base(r *rand.Rand) byte { return "ACGT"[r.IntN(4)] }

func bases(r *rand.Rand, n int) []byte {
	sequence := make([]byte, n)
	for i := range sequence {
		sequence[i] = base(r)
	}
	return sequence
}

var complement = [...]byte{'A': 'T', 'C': 'G', 'G': 'C', 'T': 'A'}

func reverseComplement(sequence []byte) {
	slices.Reverse(sequence)
	for i, b := range sequence {
		sequence[i] = complement[b]
	}
}

// wrap breaks a sequence into lines.
func wrap(sequence []byte) (text []byte) {
	for line := range slices.Chunk(sequence, 60) {
		text = append(append(text, line...), '\n')
	}
	return text
}
