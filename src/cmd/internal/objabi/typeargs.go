// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package objabi

import (
	"strconv"
	"strings"
)

// Folded starts what stands for the type arguments in the name of a function that
// the linker kept for several instantiations. See cmd/link/internal/ld/fold.go.
const Folded = "go.folded"

// IsInstance reports whether name is that of an instantiation of a generic, or of
// something that belongs to one, such as a closure.
func IsInstance(name string) bool {
	return strings.Contains(name, "[") && !strings.HasPrefix(name, "type:") && !strings.HasPrefix(name, "go:")
}

// ReplaceTypeArgs returns name with replace applied to the contents of each
// outermost pair of brackets.
func ReplaceTypeArgs(name string, replace func(list string) string) string {
	var out strings.Builder
	depth, start, copied := 0, 0, 0
	for i := 0; i < len(name); i++ {
		switch name[i] {
		case '"': // a struct tag, whose brackets need not balance
			if tag, err := strconv.QuotedPrefix(name[i:]); err == nil {
				i += len(tag) - 1
			}
		case '[':
			if depth++; depth == 1 {
				start = i + 1
			}
		case ']':
			if depth--; depth == 0 {
				out.WriteString(name[copied:start])
				out.WriteString(replace(name[start:i]))
				copied = i
			}
		}
	}
	return out.String() + name[copied:]
}

// WithTypeArgs returns name with list in place of each list of type arguments.
func WithTypeArgs(name, list string) string {
	return ReplaceTypeArgs(name, func(string) string { return list })
}
