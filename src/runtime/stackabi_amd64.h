// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// LOAD_G puts g in R14, for code that expects it there. It is there already
// except under GOEXPERIMENT=noregabi. It needs go_tls.h, and keeps the flags.
#ifdef GOEXPERIMENT_regabiwrappers
#define LOAD_G
#else
#define LOAD_G get_tls(R14); MOVQ g(R14), R14
#endif
