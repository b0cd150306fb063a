// Package classics holds the small examples that articles on generics, escape
// analysis and the register ABI quote. Where a generic (impl=generic) has a twin
// with concrete types (impl=hand), the report pairs the two.
package classics
