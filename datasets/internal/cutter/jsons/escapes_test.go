package jsons

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
)

func TestUnescapeAgreesWithEncodingJSON(t *testing.T) {
	pieces := rapid.SampledFrom(strings.Fields(`a é u 0 \\ \" \/ \b \f \n \r \t \u002e \u00E9 \ud83d \ude00 \u12 \x`))
	testkit.Check(t, func(t *rapid.T) {
		content := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		var want string
		if json.Unmarshal([]byte(`"`+content+`"`), &want) != nil {
			want = content
		}
		if got := unescape([]byte(content)); string(got) != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
