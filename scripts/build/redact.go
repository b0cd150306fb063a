package build

import (
	"regexp"
	"slices"
	"strings"
)

// placeholder replaces a path or free text in a published flag.
const placeholder = "<value>"

// A flagSyntax classifies the flags of one program by their values. A flag that
// it omits is replaced whole, so a new flag cannot leak its value.
type flagSyntax struct {
	switches []string // take no operand, but accept a Boolean or a count after "="
	keywords []string // take numbers or identifiers that select a behavior
	texts    []string // take a path or free text
}

var goSyntax = flagSyntax{
	switches: boolFlags,
	keywords: strings.Fields("buildmode covermode mod p tags"),
	texts:    strings.Fields("coverpkg installsuffix modfile overlay pgo toolexec"),
}

// toolSyntaxes are keyed by the go command's flag for each tool.
var toolSyntaxes = map[string]flagSyntax{
	"asmflags": {
		switches: strings.Fields("S debug dynlink e linkshared shared v"),
		keywords: strings.Fields("spectre"),
		texts:    strings.Fields("D I d o p trimpath"),
	},
	"gcflags": {
		switches: strings.Fields(`B C E K L N S W asan clobberdead clobberdeadreg complete dwarf dwarfbasentries dwarflocationlists
			dynlink e errorurl h j l linkshared live m msan nolocalimports r race shared smallframes std t v w wb`),
		keywords: strings.Fields("c gendwarfinl goversion lang spectre"),
		texts: strings.Fields(`D I asmhdr bench blockprofile buildid coveragecfg cpuprofile d embedcfg env importcfg installsuffix
			json linkobj memprofile mutexprofile o p pgoprofile symabis traceprofile trimpath`),
	},
	"ldflags": {
		switches: strings.Fields("a asan aslr bindnow c checklinkname compressdwarf d debugnosplit dumpdep e f g h linkshared msan n pruneweakmap race s v w"),
		keywords: strings.Fields("H R T buildmode debugtextsize debugtramp funcalign linkmode randlayout strictdups"),
		texts: strings.Fields(`B E I L X benchmark benchmarkprofile buildid capturehostobjs cpuprofile extar extld extldflags fipso
			importcfg installsuffix k libgcc memprofile o pluginpath r tmpdir`),
	},
}

var (
	switchValuePattern  = regexp.MustCompile(`^(\d+|true|false)$`)
	keywordValuePattern = regexp.MustCompile(`^(\w[\w., -]*)?$`)

	// publicPrefixPatterns match the part of a text flag's value that is published.
	publicPrefixPatterns = map[string]*regexp.Regexp{
		"X":   regexp.MustCompile(`^\w[\w./-]*=`),             // the variable's name
		"d":   regexp.MustCompile(`^(\w[\w/]*(=\d+)?(,|$))*`), // the leading debug settings with numeric values
		"pgo": regexp.MustCompile(`^(auto|off)$`),
	}
)

// FormatRedacted joins f for publication, with a placeholder for each path or free text.
func (f Flags) FormatRedacted() string {
	var words []string
	for _, flag := range slices.Concat(f.GOFLAGS, f.CommandLine) {
		name, value, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		if tool, ok := toolSyntaxes[name]; ok {
			words = append(words, "-"+name+"="+tool.redactToolFlags(value))
		} else {
			words = append(words, goSyntax.redactArgs([]string{flag}))
		}
	}
	return strings.Join(words, " ")
}

// redactToolFlags redacts a value of the form [PATTERN=]ARGS.
func (s flagSyntax) redactToolFlags(value string) string {
	value = strings.TrimSpace(value)
	pattern, args, hasPattern := strings.Cut(value, "=")
	if !hasPattern || strings.ContainsAny(value[:1], `-'"`) {
		return s.redactArgs(splitQuoted(value))
	}
	if !slices.Contains([]string{"all", "cmd", "std", "tool", "work"}, pattern) {
		pattern = placeholder // it can be a directory
	}
	return pattern + "=" + s.redactArgs(splitQuoted(args))
}

// redactArgs redacts and joins a program's arguments.
func (s flagSyntax) redactArgs(args []string) string {
	var words []string
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		switch {
		case !strings.HasPrefix(args[i], "-") || !slices.Contains(slices.Concat(s.switches, s.keywords, s.texts), name):
			words = append(words, placeholder)
		case hasValue:
			words = append(words, "-"+name+"="+s.redactValue(name, value))
		case slices.Contains(s.switches, name) || i+1 == len(args):
			words = append(words, "-"+name)
		default:
			i++
			words = append(words, "-"+name, s.redactValue(name, args[i]))
		}
	}
	return strings.Join(words, " ")
}

// redactValue returns what may be published of the value of the flag called name.
func (s flagSyntax) redactValue(name, value string) string {
	if slices.Contains(s.switches, name) && switchValuePattern.MatchString(value) ||
		slices.Contains(s.keywords, name) && keywordValuePattern.MatchString(value) {
		return value
	}
	var prefix string
	if pattern := publicPrefixPatterns[name]; pattern != nil && slices.Contains(s.texts, name) {
		prefix = pattern.FindString(value)
	}
	if prefix == value {
		return value
	}
	return prefix + placeholder
}
