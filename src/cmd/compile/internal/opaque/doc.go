// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Package opaque compiles a generic to one body, whatever its type arguments
// (GOEXPERIMENT=puredict).
//
// The package that declares a generic reads it once, with a placeholder for each
// type parameter (noder/opaque.go). A parameter with a core type, such as ~[]E,
// has that type's layout. Any other is opaque, and so is a struct or an array
// that contains one. Inlining and escape analysis run on that IR as usual. Then
// Lower replaces each opaque value by its address, and no such value reaches walk:
//
//	func Max[T cmp.Ordered](a, b T) T {    func Max[$0](dict, a, b, out unsafe.Pointer) {
//		if a < b {                             if dict.less(a, b) {
//			return b                               dict.copy(out, b)
//	                                               return
//		}                                      }
//		return a                               dict.copy(out, a)
//	}                                      }
//
// A dictionary starts as stock's does, with methods, types and subdictionaries.
// After that come the entries that lowering asked for: sizes, offsets, and
// witnesses, which are small functions such as less and copy above. The list of
// them is the generic's plan, and is exported with it. An entry depends only on
// the layout and kind of the type arguments, so instantiations share witnesses.
//
// # Conventions
//
// An opaque argument is passed by address. The callee only reads it, and the
// caller keeps it unchanged until the call returns. Addresses for the opaque
// results follow the arguments; they overlap nothing, and hold valid values.
//
// Func values and itabs keep the convention of their concrete type. A body calls
// one through a witness, which loads the arguments. A closure that a body makes
// starts with a stub, which does the reverse.
//
// Go has no frames of variable size. A body with opaque locals takes a last
// parameter, which points to a struct with a slot for each. A witness declares that
// struct on its own stack and calls the body. Each slot is a stack object, which the
// garbage collector scans only while the body has a live pointer to it. A value that
// stock would move to the heap for its size is there too, and its slot refers to it.
//
// Operands are evaluated in stock's order: first the calls, then the rest, and an
// assignment's right side before its left. Stock also evaluates some map keys and boxed
// literals with the calls, depending on their type; here they are always with the rest.
//
// # Speed
//
// Operators and copies test the dictionary for a few kinds of number, and do those
// in line. A small generic is inlined into other generics. A variable that would
// only hold a copy for a moment borrows the original. A large function has slower,
// compact code instead, so that its compile time stays near stock's.
//
// # Files
//
//   - generic.go, export.go: what is known of a generic, here and in its importers;
//   - ops.go: IR for the operations that cannot be type-checked on a placeholder;
//   - func.go, frame.go, order.go, stmt.go, assign.go, expr.go, operate.go, call.go,
//     container.go, iface.go: lowering, with build.go for its IR and verify.go behind it;
//   - inline.go, borrow.go, compact.go, program.go: see Speed;
//   - plan.go, layout.go: asking for entries;
//   - fill.go, witness.go, frametype.go: making them.
package opaque
