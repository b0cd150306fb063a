package report

import (
	"slices"
	"strings"
	"unicode"
)

// A wordSet holds lower-case words that occur in units.
type wordSet []string

// contains reports whether word, or its singular, is in s.
func (s wordSet) contains(word string) bool {
	return slices.Contains(s, word) || slices.Contains(s, strings.TrimSuffix(word, "s")) || slices.Contains(s, strings.TrimSuffix(word, "es"))
}

var (
	durationWords = strings.Fields("ns nsec nanosecond nanoseconds us µs μs usec microsecond microseconds ms msec millis millisecond milliseconds s sec secs second seconds")
	intervalWords = wordSet(strings.Fields("min minute h hr hour day cycle"))
	sizeWords     = strings.Fields("b byte bytes kb kib mb mib gb gib tb tib")

	// rateWords are abbreviations for work per second.
	rateWords = strings.Fields("qps rps tps fps iops bps kbps mbps gbps flops mflops gflops throughput")

	// workWords name useful work, so that a higher rate is better.
	workWords = wordSet(slices.Concat(sizeWords, strings.Fields(`op operation mop kop req request query queries tx txn transaction order msg message
		event item elem element row record doc document key line token frame packet pixel sample point hash job task call rpc file page image
		iter iteration read write get put insert lookup commit bit kbit mbit gbit flop mflop gflop`)))

	// failureWords name something of which less is better.
	failureWords = wordSet(strings.Fields(`err error fail failed failure timeout retry retries drop dropped miss fault conflict collision
		abort aborted reject rejected lost loss stall panic`))

	// neutralWords do not change the direction of the other words.
	neutralWords = wordSet(strings.Fields("total avg mean http cache"))

	// benefitWords describe a time or a size of which more may be better.
	benefitWords = wordSet(strings.Fields(`saved saving avoided free freed reclaimed reused idle spare available remaining left headroom slack
		uptime between processed transferred served gain gained capacity budget`))
)

// guessBetter returns +1 if more of unit is better, -1 if less is, and 0 if its
// name does not settle that.
func guessBetter(unit string) int {
	splitWords := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	parts := strings.Split(strings.NewReplacer("-per-", "/", "_per_", "/").Replace(unit), "/")
	numerator, denominator := splitWords(parts[0]), splitWords(strings.Join(parts[1:], "/"))
	hasAny := func(words, vocabulary []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(vocabulary, word) })
	}
	allKnown := !slices.ContainsFunc(numerator, func(word string) bool {
		return !workWords.contains(word) && !failureWords.contains(word) && !neutralWords.contains(word) && !slices.Contains(rateWords, word)
	})
	perDuration := hasAny(denominator, durationWords)
	isRate := perDuration || slices.ContainsFunc(denominator, intervalWords.contains)

	switch {
	case slices.ContainsFunc(slices.Concat(numerator, denominator), benefitWords.contains):
		return 0
	case hasAny(numerator, durationWords) && !perDuration:
		return -1
	case allKnown && slices.ContainsFunc(numerator, failureWords.contains):
		return -1
	case hasAny(numerator, sizeWords) && slices.Contains(denominator, "min"): // minute, or minimum
		return 0
	case allKnown && (hasAny(numerator, rateWords) || isRate && slices.ContainsFunc(numerator, workWords.contains)):
		return +1
	case hasAny(numerator, sizeWords) && !isRate && !hasAny(numerator, rateWords):
		return -1
	}
	return 0
}
