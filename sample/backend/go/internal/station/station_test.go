package station

import "testing"

func TestReleaseFromEmptyStation(t *testing.T) {
	empty := Station{Docks: 4}
	if err := empty.Release(); err != ErrEmpty {
		t.Fatalf("got %v, want %v", err, ErrEmpty)
	}
}
