// Signatures prints a program of random signatures and bodies.
// The program's output must be the same under every calling convention.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"math/rand"
	"strconv"
	"strings"
)

//go:embed prelude.txt
var prelude string

var random *rand.Rand

func emit(f string, a ...any) { fmt.Printf(f+"\n", a...) }
func list(n int, f func(int) string) string {
	var s []string
	for i := range n {
		s = append(s, f(i))
	}
	return strings.Join(s, ", ")
}

var types = []string{"int8", "uint16", "int32", "int", "float32", "float64", "complex128", "string", "*int", "[]int", "any", "bool", "struct{}", "[0]int", "[3]byte"}

func pick() string { return types[random.Intn(len(types))] }

func main() {
	seed, n := flag.Int64("seed", 1, "of the random choices"), flag.Int("n", 20, "signatures, and bodies")
	flag.Parse()
	random = rand.New(rand.NewSource(*seed))
	fmt.Print(prelude)
	base := types
	for i := range 24 {
		emit("type S%d struct {", i)
		for j := range 1 + random.Intn(7) {
			t := base[random.Intn(len(base))]
			if i < 12 && random.Intn(4) == 0 {
				t = fmt.Sprintf("[%d]%s", 1+random.Intn(12), t)
			} else if random.Intn(6) == 0 {
				t = pick()
			}
			emit("F%d %s", j, t)
		}
		emit("}")
		types = append(types, fmt.Sprintf("S%d", i))
	}
	for i := range *n {
		calls(i)
		pressure(i)
	}
	emit("func main() { start()")
	for i := range *n {
		emit("run(%d, t%[1]d); run(%[1]d, p%[1]d)", i)
	}
	emit("}")
}

// calls passes values through one signature in many ways.
func calls(k int) {
	var in []string
	for range 1 + random.Intn(6) {
		in = append(in, pick())
	}
	n := len(in)
	out := random.Perm(n)[:1+random.Intn(n)]
	m := len(out)
	params := list(n, func(i int) string { return fmt.Sprintf("a%d %s", i, in[i]) })
	args := list(n, func(i int) string { return fmt.Sprintf("a%d", i) })
	res := list(m, func(i int) string { return fmt.Sprintf("r%d %s", i, in[out[i]]) })
	rs := list(m, func(i int) string { return fmt.Sprintf("r%d", i) })
	ret := list(m, func(i int) string { return fmt.Sprintf("a%d", out[i]) })
	sig := fmt.Sprintf("(%s) (%s)", params, res)
	emit("//go:noinline\nfunc f%d%s { grow(); return %s }", k, sig, ret)
	emit("func in%d%s { return f%[1]d(%[3]s) }", k, sig, args)
	emit("//go:noinline\nfunc d%d%s { defer func() { recover(); grow() }(); %s = f%[1]d(%[4]s); panic(1) }", k, sig, rs, args)
	emit("//go:noinline\nfunc e%d%s { defer func() { if recover() == nil { see(%s) } }(); return func%[2]s { if flip() { panic(1) }; return in%[1]d(%[4]s) }(%[4]s) }", k, sig, rs, args)
	emit("type T%d struct{ x int }\n//go:noinline\nfunc (t *T%[1]d) M%s { see(t.x); return f%[1]d(%[3]s) }", k, sig, args)
	emit("type G%d[X any] struct{ x X }\n//go:noinline\nfunc (t *G%[1]d[X]) M%s { see(t.x); return f%[1]d(%[3]s) }", k, sig, args)
	emit("type I%d interface{ M%s }\ntype A%[1]d struct{ pad int; I%[1]d }\ntype B%[1]d struct{ *T%[1]d }\ntype C%[1]d struct{ pad [3]int; T%[1]d }\ntype D%[1]d struct{ *G%[1]d[string] }", k, sig)
	emit("func t%d() {", k)
	for i, t := range in {
		emit("a%d := mk[%s](); q%[1]d := ptr(mk[%[2]s]())", i, t)
	}
	mixed := func() string {
		return list(n, func(i int) string {
			return fmt.Sprintf([]string{"a%d", "*q%d", "id(a%d)", "id(*q%d)", "swap(q%d, a%[1]d)", "copyOf(q%d)", "take(q%d)", "take(&a%d)", "copyOf(q%d)"}[random.Intn(9)], i)
		})
	}
	for _, f := range []string{"f#", "in#", "d#", "e#", "id[I#](&A#{1, &A#{2, B#{&T#{3}}}}).M", "id[I#](A#{1, &C#{}}).M", "id(id[I#](&B#{&T#{4}}).M)", "id[I#](&A#{1, D#{&G#[string]{`g`}}}).M", "viaReflect(f#)", "reflect.ValueOf(&A#{1, &T#{5}}).Method(0).Interface().(func" + sig + ")"} {
		f = strings.ReplaceAll(f, "#", strconv.Itoa(k))
		emit("%s = %s(%s)", list(m, func(i int) string { return fmt.Sprintf([]string{"a%d", "*q%d"}[random.Intn(2)], out[i]) }), f, mixed())
		emit("see(%s, %s)", args, list(n, func(i int) string { return fmt.Sprintf("q%d", i) }))
		emit("*q%d = mk[%s]()", out[0], in[out[0]])
	}
	emit("defer f%d(%s); see(f%[1]d(%[3]s)) }", k, mixed(), mixed())
}

// pressure keeps every register live across zeroing, barriers and faults.
func pressure(k int) {
	ni, nf := 10+random.Intn(8), 13+random.Intn(6)
	emit("func p%d() { h := ptr(heap{}); s := id(make([]int, 64)); var loc [40]int; m := map[int]int{}; _, _, _ = m, s, loc", k)
	for i := range ni {
		emit("i%d := next()", i)
	}
	for i := range nf {
		emit("x%d := float64(next()&255)", i)
	}
	var stmt func(int)
	stmt = func(d int) {
		anInt := func() string { return fmt.Sprintf("i%d", random.Intn(ni)) }
		aFloat := func() string { return fmt.Sprintf("x%d", random.Intn(nf)) }
		switch c := random.Intn(16); {
		case c < 2:
			for i := range nf {
				emit("x%d = float64(x%[1]d*0.5) + float64(%s*0.25) + 1", i, aFloat())
			}
		case c < 4:
			for i := range ni {
				emit("i%d += %s ^ %d", i, anInt(), random.Intn(99))
			}
		case c < 7:
			z := []int{2, 3, 5, 9, 24, 40, 200}[random.Intn(7)]
			emit("*(*[%d]int)(h.z[%s&7:]) = [%[1]d]int{}; %[3]s += h.z[%[2]s&15]; h.z[%[3]s&15] = %[2]s", z, anInt(), anInt())
		case c == 7:
			emit("h.p[%s&3] = &h.z[%s&7]", anInt(), anInt())
		case c == 8:
			emit("%s += loc[%s&31]; loc = [40]int{}; loc[%s&31] = int(%s)", anInt(), anInt(), anInt(), aFloat())
		case c == 9:
			emit("%s = min(%s, max(%s, -%s))", aFloat(), aFloat(), aFloat(), aFloat())
		case c == 10:
			emit("%s += s[%s&63] + %s>>(%s&7) + %s/(%s&7+1)", anInt(), anInt(), anInt(), anInt(), anInt(), anInt())
		case c == 11:
			emit("if %s&1023 == 0 { m[%s&15]++; %s += m[3] }", anInt(), anInt(), anInt())
		case c == 12:
			emit("clear(h.z[:%d]); h.w = [2]*int{}", 1+random.Intn(30))
		case d > 0 && c == 13:
			emit("switch %s&7 {", anInt())
			for i := range 8 {
				emit("case %d:", i)
				stmt(0)
			}
			emit("}")
		case d > 0:
			emit([]string{"if %s&4 == 0 {", "for range %s&3 {"}[random.Intn(2)], anInt())
			stmt(d - 1)
			stmt(d - 1)
			emit("}")
		}
	}
	emit("for range 20000 {")
	for range 12 {
		stmt(2)
	}
	emit("}")
	emit("h.f = [20]float64{%s}", list(nf, func(i int) string { return fmt.Sprintf("x%d", i) }))
	emit("see(h, %s)", list(ni, func(i int) string { return fmt.Sprintf("i%d", i) }))
	for i := range ni {
		emit("i%d = h.z[%[1]d] + i%[1]d&63", i)
	}
	for range 2 {
		for _, i := range random.Perm(ni) {
			emit("i%d += s[i%d&127]", random.Intn(ni), i)
		}
	}
	emit("see(%s) }", list(ni, func(i int) string { return fmt.Sprintf("i%d", i) }))
}
