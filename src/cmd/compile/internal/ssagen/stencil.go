// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssagen

import (
	"cmd/compile/internal/escape"
	"cmd/compile/internal/ir"
)

// releaseAppendBuffers lets the appends in the inlined call that starts at mark use
// their stack buffers again. See escape/append.go.
func (s *state) releaseAppendBuffers(mark *ir.InlineMarkStmt) {
	for _, call := range escape.ListReleasedBuffers(mark) {
		if info := s.getBackingStoreInfoForAppend(call); info != nil {
			s.assign(info.used, s.constBool(false), false, 0)
		}
	}
}

// getBufferKey returns the key of the buffer of the append call in s.backingStores.
func getBufferKey(call *ir.CallExpr) ir.Node {
	if escape.HasOwnBuffer(call) {
		return call
	}
	return call.Args[0]
}
