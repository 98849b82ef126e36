package check

import (
	"strings"
	"testing"

	"github.com/gridmill/gridmill/results"
)

// filled puts two puzzles in place of P1 and P2, and their solutions in place of S1 and S2.
func filled(text string) string {
	rows := strings.Fields(dataset(2, nil))
	p1, s1, _ := strings.Cut(rows[len(rows)-2], ",")
	p2, s2, _ := strings.Cut(rows[len(rows)-1], ",")
	return strings.NewReplacer("P1", p1, "P2", p2, "S1", s1, "S2", s2).Replace(text)
}

func TestSolutionsApartFromTheirPuzzlesNeverPassUnseen(t *testing.T) {
	many := func(value string) string { return "[" + strings.Repeat(value+",", 3000) + value + "]" }
	for text, sound := range map[string]bool{
		`{"prompt":["Solve P1","Solve P2"],"answer":["S2","S1"]}`:         false,
		`{"puzzle":` + many(`"P1"`) + `,"solution":` + many(`"S2"`) + "}": false,
		`{"puzzle":["P1","P2"],"solutions":[1,1]}`:                        true,
	} {
		if c, err := tryCheck(t, filled(text), Config{}); (err == nil && c.Passed()) != sound {
			t.Errorf("%.30s: got %v, %v", text, c.written, err)
		}
	}
}

func TestMembersOfAColumnGroupAndAreKept(t *testing.T) {
	text := filled(`{"puzzle":"P1","c":"S1","m":{"a":{"level":"easy"}}}` + "\n" + `{"puzzle":"P2","c":"S1","m":{"a":{"level":"hard"},"n":7}}` + "\n")
	for keep, want := range map[string]string{"m.n": "7\n", "all": `"{""a"":{""level"":""hard""},""n"":7}"` + "\n"} {
		var grades strings.Builder
		c := mustCheck(t, text, Config{Predictions: "c", By: "m.a.level", Grades: &results.Output{Writer: &grades}, Keep: []string{keep}})
		if by := c.Predictions.By; len(by.Groups) != 2 || by.Label(0) != "easy" || by.Groups[0].Score.Accuracy() != 1 {
			t.Errorf("grouped as %+v", by)
		}
		if !strings.HasSuffix(grades.String(), ","+want) {
			t.Errorf("keeping %s gave\n%s", keep, &grades)
		}
	}
}

func TestAnObjectIsNotOfferedBesideItsMembers(t *testing.T) {
	batch := filled(`{"id":1,"response":{"code":200,"text":"S1"}}` + "\n" + `{"id":2,"response":{"code":200,"text":"I give up."}}` + "\n")
	_, err := tryCheck(t, dataset(2, nil), Config{PredictionsFile: save(t, batch)})
	if err == nil || !strings.HasSuffix(err.Error(), "grade: id, response.code, response.text") {
		t.Errorf("got %v", err)
	}
}
