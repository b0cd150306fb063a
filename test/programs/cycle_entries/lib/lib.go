// Package lib has a cycle in which what escapes depends on what is inlined first.
package lib

var Again bool

func A[T any](p, q, r *T) *T {
	if Again {
		return B(r, q, q)
	}
	return q
}

func B[T any](p, q, r *T) *T {
	if Again {
		C(D(q, r, q), A(r, nil, p), p)
	}
	return p
}

func C[T any](p, q, r *T) *T {
	if Again {
		p = D(q, p, r)
		_ = p
	}
	return q
}

func D[T any](p, q, r *T) *T {
	if Again {
		A(r, q, nil)
	}
	return q
}
