package randprog

// Go leaves open when a variable is read, next to a call in the same expression.
// So only statements change variables, and an expression makes at most new values.

import (
	"fmt"
	"strings"
)

type variable struct {
	name string
	typ  *typ
}

// declare adds a variable of type t to the scope, and returns its name.
func (g *generator) declare(t *typ) string {
	g.names++
	g.scope = append(g.scope, variable{fmt.Sprint("v", g.names), t})
	return g.scope[len(g.scope)-1].name
}

// places returns the addressable expressions of type t.
func (g *generator) places(t *typ) (found []string) {
	var visit func(expr string, of *typ)
	visit = func(expr string, of *typ) {
		if of.is(t) {
			found = append(found, expr)
		}
		switch of.form {
		case pointer:
			visit("(*"+expr+")", of.left)
		case slice, array:
			visit(fmt.Sprintf("%s[%d]", expr, g.IntN(2)), of.left)
		case pair:
			visit(expr+".First", of.left)
			visit(expr+".Second", of.right)
		}
	}
	for _, v := range g.scope {
		visit(v.name, v.typ)
	}
	return found
}

// value returns an expression of type t.
func (g *generator) value(t *typ, depth int) string {
	if places := g.places(t); len(places) > 0 && (depth <= 0 || g.IntN(2) == 0) {
		return pick(g, places)
	}
	of := func(t *typ) string { return g.value(t, depth-1) }
	if depth > 0 {
		other := g.typeOf(anyClass, 0)
		switch g.IntN(12) {
		case 0:
			return fmt.Sprintf("(%s).Get()", of(pick(g, []*typ{{form: getter, left: t}, {form: pair, left: t, right: other}})))
		case 1:
			return fmt.Sprintf("(%s)(%s)", of(&typ{form: mapper, left: other, right: t}), of(other))
		case 2:
			return fmt.Sprintf("(%s).With(%s).Second", of(&typ{form: pair, left: other, right: other}), g.exactly(t, depth-1))
		case 3:
			return fmt.Sprintf("func() (r %v) { r, _ = any(%s).(%[1]v); return }()", t, of(t))
		}
	}
	switch t.form {
	case pointer:
		return fmt.Sprintf("Ref[%v](%s)", t.left, of(t.left))
	case slice, array:
		return fmt.Sprintf("(%v{%s, %s})", t, of(t.left), of(t.left))
	case channel:
		return fmt.Sprintf("make(%v, 1)", t)
	case getter:
		return fmt.Sprintf("%v(%s)", t, of(&typ{form: pair, left: t.left, right: g.typeOf(anyClass, 0)}))
	case pair:
		return fmt.Sprintf("(%v{First: %s, Count: 7, Second: %s})", t, of(t.left), of(t.right))
	case mapping:
		return fmt.Sprintf("(%v{%s: %s})", t, of(t.left), of(t.right))
	case mapper:
		defer func(outer []variable) { g.scope = outer }(g.scope)
		param := g.declare(t.left)
		return fmt.Sprintf("(func(%s %v) %v { Move(); return %s })", param, t.left, t.right, of(t.right))
	}
	if depth > 0 {
		switch {
		case t.satisfies(integerClass) && g.IntN(2) == 0:
			return fmt.Sprintf("(%s %s (%s&3 + 1))", of(t), pick(g, []string{"/", "%", "<<", ">>", "&^", "|", "^"}), of(t))
		case t.satisfies(numberClass) && g.IntN(3) == 0:
			return fmt.Sprintf("%v(-%s)", t, of(g.typeOf(integerClass, 0)))
		case t.satisfies(numberClass):
			return fmt.Sprintf("%v(%s %s %s)", t, of(t), pick(g, []string{"+", "-", "*", "+ 3 *"}), of(t))
		case t.satisfies(orderedClass):
			return fmt.Sprintf(pick(g, []string{"(%s + %s)", "min(%s, %s)", "max(%s, %s)"}), of(t), of(t))
		case t.satisfies(stepperClass):
			return fmt.Sprintf(pick(g, []string{"(%[2]s).Step(%[3]s)", "(%[1]v).Step(%[2]s, %[3]s)", "(*Ref((%[2]s).Step))(%[3]s)"}), t, of(t), of(t))
		case t.satisfies(textClass):
			return fmt.Sprintf("(%s)[:]", of(t))
		}
	}
	return fmt.Sprintf("Make[%v]()", t)
}

// exactly returns an expression from which type inference finds t.
func (g *generator) exactly(t *typ, depth int) string {
	return fmt.Sprintf("(%v)(%s)", t, g.value(t, depth))
}

func (g *generator) condition() string {
	t := g.typeOf(pick(g, []class{comparableClass, orderedClass}), 1)
	op := pick(g, []string{"==", "!="})
	if t.satisfies(orderedClass) {
		op = pick(g, []string{"<", "<=", ">", "==", ">="})
	}
	if strings.Contains(t.String(), "*") || strings.Contains(t.String(), "chan") { // addresses of empty values may or may not be equal
		return "Next() < 128"
	}
	return fmt.Sprintf("%s %s %s", g.value(t, 1), op, g.value(t, 1))
}

// block emits statements in a scope of their own, which ends by seeing its variables.
func (g *generator) block(statements, depth int) {
	outer := len(g.scope)
	for range statements {
		g.statement(depth)
	}
	for _, v := range g.scope[outer:] {
		g.line("See(%s)", v.name)
	}
	g.scope = g.scope[:outer]
}

func (g *generator) statement(depth int) {
	v := pick(g, g.scope)
	t := v.typ
	switch roll := g.IntN(22); {
	case roll < 3:
		t = g.typeOf(anyClass, 2)
		value := g.exactly(t, 2)
		g.line("%s := %s", g.declare(t), value)
	case roll < 5:
		g.line("%s = %s", pick(g, g.places(t)), g.value(t, 2))
	case roll < 7:
		a, b := pick(g, g.places(t)), pick(g, g.places(t))
		g.line("%s, %s = %s, %s", a, b, pick(g, []string{b, g.value(t, 1)}), a)
	case roll < 9:
		g.call()
	case roll == 9:
		place := pick(g, g.places(t))
		g.line("%s := &%s; Move()", g.declare(&typ{form: pointer, left: t}), place)
	case roll >= 20: // a short-lived copy, whose original may change first
		g.line(pick(g, []string{
			"{ kept := %[1]s; %[2]s = kept }",
			"{ kept := %s; %[3]s = %[2]s; %[1]s = kept }",
			"{ old := Exchange(&%s, %s); %s = old }",
			"{ %[3]s = Either(Next() < 128, %[1]s, %[2]s) }",
		}), pick(g, g.places(t)), pick(g, g.places(t)), pick(g, g.places(t)))
	case roll < 15 || depth == 0:
		g.use(v)
	case roll == 15:
		g.line("if %s {", g.condition())
		g.block(2, depth-1)
		g.line("} else {")
		g.block(1, depth-1)
		g.line("}")
	case roll == 16:
		g.line("for range 2 {")
		g.block(3, depth-1)
		g.line("}")
	case roll == 17:
		g.line(pick(g, []string{"defer func(saved %v) { See(saved)", "func(saved %v) { defer See(saved)"}), t)
		g.block(2, depth-1)
		g.line("}(%s)", g.value(t, 1))
	case roll == 18:
		g.line("func() { defer func() { recover(); See(%s) }()", v.name)
		g.block(2, depth-1)
		g.line("panic(Next()) }()")
	default:
		other := g.typeOf(anyClass, 1)
		g.line("switch held := any(%s).(type) { case %v: See(1, held); default: See(2, held) }", g.value(pick(g, []*typ{t, other}), 1), other)
	}
}

// use emits a statement that is particular to v's type.
func (g *generator) use(v variable) {
	t := v.typ
	switch {
	case t.form == slice:
		// Capacity is up to the compiler, so none is left spare.
		g.line(pick(g, []string{
			"%[1]s = append(%[1]s, %[2]s); %[1]s = %[1]s[1:len(%[1]s):len(%[1]s)]",
			"%[1]s = append(%[1]s, %[1]s[1], %[2]s); %[1]s = %[1]s[2:4:4]",
			"copy(%[1]s[1:], %[1]s); %[1]s[0] = %[2]s",
			"for i, each := range %[1]s { %[1]s[1-i%%2] = %[2]s; See(each) }",
			"for i, each := range %[1]s { %[1]s[1-i%%2] = each }; See(%[2]s)",
		}), v.name, g.value(t.left, 1))
	case t.form == array:
		g.line("for i, each := range %s { %[1]s[1-i] = %s; See(each) }", v.name, g.value(t.left, 1))
	case t.form == mapping:
		g.line(pick(g, []string{
			"%[1]s[%[2]s] = %[3]s",
			"{ got, ok := %[1]s[%[2]s]; See(got, ok, %[3]s) }",
			"delete(%[1]s, %[2]s); See(%[3]s)",
			"%[1]s[%[2]s] = %[3]s; for key, elem := range %[1]s { SeeInAnyOrder(key, elem) }",
		}), v.name, g.value(t.left, 1), g.value(t.right, 1))
	case t.form == channel:
		g.line("select { case %s <- %s: See(1); case got, ok := <-%[1]s: See(got, ok); default: }", v.name, g.value(t.left, 1))
	case t.form == pair:
		value := g.value(t.right, 1)
		g.line("{ next := (%v)(%s); See(%s.Set(next)) }", t.right, value, v.name)
	case t.satisfies(numberClass):
		g.line("%s %s %s; %[1]s++", v.name, pick(g, []string{"+=", "-=", "*="}), g.value(t, 1))
	case t.satisfies(textClass):
		g.line("if len(%s) > 0 { See(%[1]s[0], string(%[1]s[1:]), append([]byte(nil), %[1]s...)) }", v.name)
	case t.satisfies(stepperClass):
		g.line("See(%s.Size())", v.name)
	default:
		g.line("See(%s, unsafe.Sizeof(%[1]s))", v.name)
	}
}

// call emits a call of an earlier function, at random type arguments.
func (g *generator) call() {
	if len(g.funcs) == 0 {
		return
	}
	f := pick(g, g.funcs)
	typeArgs := map[string]*typ{}
	var typeList, args, results []string
	for _, param := range f.typeParams {
		typeArgs[param.name] = g.typeOf(param.class, 1)
		typeList = append(typeList, typeArgs[param.name].String())
	}
	for _, param := range f.params {
		args = append(args, g.value(param.with(typeArgs), 1))
	}
	for _, result := range f.results {
		results = append(results, g.declare(result.with(typeArgs)))
	}
	callee := fmt.Sprintf(pick(g, []string{"%s[%s]", "%s[%s]", "(*Ref(%s[%s]))"}), f.name, strings.Join(typeList, ", "))
	g.line("%s := %s(%s)", strings.Join(results, ", "), callee, strings.Join(args, ", "))
}
