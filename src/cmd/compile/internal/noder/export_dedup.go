// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Export data is self-contained, so it repeats the declarations that it takes from
// imports. Stock Go copies a type such as []string or *Pod once for every import
// that it comes through, and each importer then builds it as many times. Under
// GOEXPERIMENT=dedupgenerics equal types are one element. The format is unchanged.

package noder

import (
	"encoding/binary"
	"internal/pkgbits"
)

// sharedTypes has the index of each type in the output, by its encoding.
var sharedTypes = map[string]index{}

// relocType copies a type from pr into the output, unless an equal one is there.
func (l *linker) relocType(pr *pkgReader, idx index) index {
	r := pr.NewDecoderRaw(pkgbits.SectionType, idx)
	relocs := l.relocAll(pr, r.Relocs)

	key := binary.AppendUvarint(make([]byte, 0, 128), uint64(len(relocs)))
	for _, reloc := range relocs {
		key = binary.AppendUvarint(append(key, byte(reloc.Kind)), uint64(reloc.Idx))
	}
	element := pr.DataIdx(pkgbits.SectionType, idx)
	data := element[len(element)-r.Data.Len():]
	key = append(key, data...)
	if shared, ok := sharedTypes[string(key)]; ok {
		return shared
	}

	w := l.pw.NewEncoderRaw(pkgbits.SectionType)
	w.Relocs = relocs
	w.Data.WriteString(data)
	sharedTypes[string(key)] = w.Flush()
	return w.Idx
}
