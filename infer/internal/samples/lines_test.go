package samples_test

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
)

func TestLineEndsAndEncodingsGiveTheSameSample(t *testing.T) {
	for _, text := range []string{"# comment\n+ ab\n- a\n+ ε\n", "2 2\n1 2 0 1\n0 0\n"} {
		expected := learnertest.ParseSample(t, text)
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, variant := range []string{strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, "\n", "\r\n"), "\uFEFF" + text, text + "\x1a", utf16} {
			if actual, err := samples.ParseWords([]byte(variant), nil); err != nil || !reflect.DeepEqual(actual, expected) {
				t.Errorf("%q: got %v and %v, expected %v", variant, actual, err, expected)
			}
		}
	}
}
