// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

import (
	"strings"

	"cmd/compile/internal/ir"
)

// isStencilCall reports whether aux calls a stenciled instantiation of the
// named generic function.
func isStencilCall(aux Aux, generic string) bool {
	fn := aux.(*AuxCall).Fn
	if fn == nil || !ir.IsStencilName(fn.Name) {
		return false
	}
	targs, ok := strings.CutPrefix(fn.Name, generic+"[")
	return ok && strings.HasSuffix(targs, "]") // not a closure within it
}
