package selection

import (
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/xmlio"
)

// A step is one name test of a simple path. A simple path, such as "/export/*/row" or "//item",
// depends only on the names of an element and its ancestors, so it can be matched while streaming.
type step struct {
	isFirst, isLast bool // in its path
	isDescendant    bool // it follows "//"
	namespace       string
	localName       string // "*" matches any
}

// A stepSet is a set of NFA states: bit i is set if a child element may match step i.
type stepSet uint64

const maxStepCount = 64 // the bits in a stepSet

// parseSimplePaths returns the concatenated steps of a valid expression that is a union of simple
// paths, and nil for any other.
func parseSimplePaths(expression string, namespaces map[string]string) (steps []step) {
	stepPattern := regexp.MustCompile(`^(//?)(?:([^/:]+):)?([^/:]+)`)
	for path := range strings.SplitSeq(expression, "|") {
		if path = strings.TrimSpace(path); !strings.HasPrefix(path, "/") {
			path = "/" + path
		}
		for isFirst := true; path != ""; isFirst = false {
			match := stepPattern.FindStringSubmatch(path)
			if match == nil || len(steps) == maxStepCount {
				return nil
			}
			separator, prefix, localName := match[1], match[2], match[3]
			if prefix != "" && !xmlio.IsNCName(prefix) || localName != "*" && !xmlio.IsNCName(localName) {
				return nil
			}
			path = path[len(match[0]):]
			steps = append(steps, step{isFirst, path == "", separator == "//", namespaces[prefix], localName})
		}
	}
	return steps
}

// A pathMatcher is an [xmlio.Selector] that simulates the NFA of steps on each element's ancestors.
type pathMatcher struct {
	steps []step
	stack []stepSet // indexed by depth, starting with the document node
}

func newPathMatcher(steps []step) *pathMatcher {
	var initial stepSet
	for i, s := range steps {
		if s.isFirst {
			initial |= 1 << i
		}
	}
	return &pathMatcher{steps, []stepSet{initial}}
}

func (m *pathMatcher) Match(scanner *xmlio.Scanner, depth int) bool {
	m.stack = m.stack[:depth]
	name := scanner.QName(scanner.Name())
	var next stepSet
	for remaining := m.stack[len(m.stack)-1]; remaining != 0; remaining &= remaining - 1 {
		i := bits.TrailingZeros64(uint64(remaining))
		s := &m.steps[i]
		if s.isDescendant {
			next |= 1 << i
		}
		if (s.localName == "*" || s.localName == name.Local) && (s.namespace == "" || s.namespace == name.Space) {
			if s.isLast {
				return true
			}
			next |= 1 << (i + 1)
		}
	}
	m.stack = append(m.stack, next)
	return false
}

func (m *pathMatcher) Fork() xmlio.Selector { return &pathMatcher{m.steps, slices.Clone(m.stack)} }
