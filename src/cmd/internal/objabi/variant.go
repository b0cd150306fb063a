// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package objabi

import "encoding/hex"

// A Variant distinguishes definitions that have one name but cannot replace each
// other. In an object file it is a suffix of the name, so the linker deduplicates
// and resolves each variant separately. See cmd/compile/internal/noder/variant.go.
type Variant [8]byte

const variantPrefix = "·variant."

// Suffix returns the text that follows the name of a symbol with variant v.
func (v Variant) Suffix() string { return variantPrefix + hex.EncodeToString(v[:]) }

// TrimVariant returns name without the suffix of a variant, if it has one.
func TrimVariant(name string) string {
	start := len(name) - len(variantPrefix) - 2*len(Variant{})
	if start > 0 && name[start:start+len(variantPrefix)] == variantPrefix {
		return name[:start]
	}
	return name
}
