package findings

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/safetext"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int64         `xml:"line,attr,omitempty"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Type    Kind   `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes the summary as a JUnit XML report. It has a failed test for
// each finding that the summary holds, and one for the rest of each kind. A
// check that passed has one test, since many CI servers refuse an empty report.
func (s *Summary) WriteJUnit(w io.Writer) error {
	suite := junitSuite{
		Name: "gridmill check", Time: fmt.Sprintf("%.3f", s.Run.Wall.Seconds()),
		Cases: s.failedCases(), Output: s.String(),
	}
	suite.Failures = len(suite.Cases)
	if s.Passed() {
		suite.Cases = []junitCase{{Class: junitClass, Name: "no findings"}}
	}
	suite.Tests = len(suite.Cases)
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	return err
}

const junitClass = "gridmill.check"

func (s *Summary) failedCases() (cases []junitCase) {
	// A line may hold several records, or findings of one kind, and GitLab shows
	// only the first test of a name. No name ends in a number by itself.
	uses := map[string]int{}
	for _, f := range s.Findings {
		f.File, f.Detail = safetext.Terminal(f.File), safetext.Terminal(f.Detail)
		text := f.String()
		if f.Puzzle != nil {
			text += "\npuzzle " + f.Symbols.Spell(*f.Puzzle)
		}
		name := f.Place() + ": " + string(f.Kind)
		uses[name]++
		if uses[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, uses[name])
		}
		cases = append(cases, junitCase{
			junitClass, name, f.File, f.Line, &junitFailure{f.Kind, f.Detail, text},
		})
	}
	for _, kind := range s.Kinds() {
		if rest := s.Counts[kind] - s.kept(kind); rest > 0 {
			message := fmt.Sprintf("%s of this kind (%s in all)",
				human.Plural(rest, "more finding"), human.Count(s.Counts[kind]))
			cases = append(cases, junitCase{
				Class: junitClass, Name: "more: " + string(kind),
				Failure: &junitFailure{kind, message, message},
			})
		}
	}
	return cases
}
