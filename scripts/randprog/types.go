package randprog

import (
	"fmt"
	"slices"
)

// A class is a constraint.
type class string

const (
	anyClass        class = "any"
	comparableClass class = "comparable"
	orderedClass    class = "Ordered"
	numberClass     class = "Number"
	integerClass    class = "Integer"
	textClass       class = "Text"
	stepperClass    class = "Stepper"
)

var classes = []class{anyClass, anyClass, comparableClass, orderedClass, numberClass, integerClass, textClass, stepperClass}

// narrowing lists classes that each imply those before them.
var narrowing = []class{anyClass, comparableClass, orderedClass, numberClass, integerClass}

// arguments are concrete types of as many layouts as can be, by their narrowest class.
var arguments = map[class][]string{
	anyClass:        {"[]int", "func() int", "map[string]int", "Pair[[]string, byte]"},
	comparableClass: {"*int", "any", "struct{}", "[3]byte", "[0]*int", "[2]string", "[1]*int", "Big", "Mixed", "complex128", "bool", "Walker"},
	orderedClass:    {"string", "Name"},
	numberClass:     {"float32", "float64"},
	integerClass:    {"int", "Age", "uint16", "int32", "uint32", "uint64"},
	textClass:       {"string", "[]byte", "Name"},
	stepperClass:    {"Age", "Mixed", "*Node", "Embedded", "Walker"},
}

func (c class) implies(other class) bool {
	i, j := slices.Index(narrowing, c), slices.Index(narrowing, other)
	return c == other || other == anyClass || j >= 0 && i >= j
}

// A form is a type constructor, as a format for its operands.
type form string

const (
	named   form = "" // a type parameter, or a concrete type
	pointer form = "*%v"
	slice   form = "[]%v"
	array   form = "[2]%v"
	channel form = "chan %v"
	getter  form = "Getter[%v]"
	pair    form = "Pair[%v, %v]"
	mapping form = "map[%v]%v"
	mapper  form = "func(%v) %v"
)

// A typ is a type in a generated program.
type typ struct {
	form        form
	name        string
	class       class // of a named type
	left, right *typ
}

func (t *typ) String() string {
	switch {
	case t.form == named:
		return t.name
	case t.right == nil:
		return fmt.Sprintf(string(t.form), t.left)
	}
	return fmt.Sprintf(string(t.form), t.left, t.right)
}

func (t *typ) is(other *typ) bool { return t.String() == other.String() }

func (t *typ) satisfies(c class) bool {
	switch {
	case t.form == named:
		return t.class.implies(c)
	case c != comparableClass:
		return c == anyClass
	case t.form == array || t.form == pair:
		return t.left.satisfies(c) && (t.right == nil || t.right.satisfies(c))
	}
	return t.form == pointer || t.form == channel
}

// with returns t with args in place of the type parameters of those names.
func (t *typ) with(args map[string]*typ) *typ {
	if t == nil {
		return nil
	}
	if arg := args[t.name]; arg != nil {
		return arg
	}
	return &typ{t.form, t.name, t.class, t.left.with(args), t.right.with(args)}
}

func pick[T any](g *generator, list []T) T { return list[g.IntN(len(list))] }

// typeOf returns a type that satisfies c, in terms of the type parameters in scope.
func (g *generator) typeOf(c class, depth int) *typ {
	for {
		var t *typ
		switch roll := g.IntN(10); {
		case roll < 4 && depth > 0:
			t = &typ{form: pick(g, []form{pointer, slice, array, channel, getter, pair, pair, mapping, mapper})}
			if t.left = g.typeOf(anyClass, depth-1); t.form == mapping {
				t.left = g.typeOf(comparableClass, depth-1)
			}
			if t.form == pair || t.form == mapping || t.form == mapper {
				t.right = g.typeOf(anyClass, depth-1)
			}
		case roll < 9 && len(g.typeParams) > 0:
			t = pick(g, g.typeParams)
		default:
			t = &typ{class: pick(g, append([]class{c}, classes...))}
			t.name = pick(g, arguments[t.class])
		}
		if t.satisfies(c) {
			return t
		}
	}
}
