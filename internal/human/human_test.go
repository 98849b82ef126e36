package human

import "testing"

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Plural(1, "row"), "1 row"},
		{Plural(1234, "row"), "1,234 rows"},
		{Nanoseconds(0.0), "0 ns"},
		{Nanoseconds(999.0), "999 ns"},
		{Nanoseconds(999.6), "1 µs"},
		{Nanoseconds(1.254e6), "1.25 ms"},
		{Nanoseconds(4e12), "4,000 s"},
		{Number(0.00001234), "0.0000123"},
		{Percent(0), "0%"},
		{Percent(1e-9), "<0.1%"},
		{Percent(.125), "12.5%"},
		{Percent(.99999), ">99.9%"},
		{Percent(1), "100%"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
