package formats

import (
	"bytes"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/beevik/etree"
)

// The first release wrote no marker. Its XSD files are recognized by their exact layout.
var (
	unmarkedHeader = regexp.MustCompile(`^<\?xml version="1.0" encoding="UTF-8"\?>\n(<!-- An xs:key .*\n)?` +
		`<xs:schema xmlns:xs="[^"]*"( xmlns:[^=]+="[^"]*")*( targetNamespace="[^"]*"( elementFormDefault="qualified")?)?/?>\n`)
	unmarkedComment = regexp.MustCompile(`^ (Wider: |Replace \S+: the DTD |The DTD does not fix |The root may have any name)`)
)

// parseUnmarkedXSD returns the xs:schema element of data if that has the first release's layout, or else nil.
func parseUnmarkedXSD(data []byte) *etree.Element {
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) // as Git may check it out
	document := etree.NewDocument()
	if !unmarkedHeader.Match(data) || document.ReadFromBytes(data) != nil || !hasGeneratedConstructs(document.Root()) {
		return nil
	}
	document.Indent(2)
	document.WriteSettings.CanonicalAttrVal = true
	if rewritten, err := document.WriteToBytes(); err != nil || !bytes.Equal(rewritten, data) {
		return nil
	}
	return document.Root()
}

// hasGeneratedConstructs reports whether element has only constructs that the first release wrote.
func hasGeneratedConstructs(element *etree.Element) bool {
	if slices.Contains([]string{"annotation", "include", "redefine"}, element.Tag) ||
		element.Tag == "complexType" && element.SelectAttr("name") == nil {
		return false
	}
	return !slices.ContainsFunc(element.Child, func(token etree.Token) bool {
		switch child := token.(type) {
		case *etree.Element:
			return !hasGeneratedConstructs(child)
		case *etree.Comment:
			return !unmarkedComment.MatchString(child.Data)
		}
		return false
	})
}

// isUnmarkedNamespaceFile reports whether a chain of imports leads from mainPath to path, with the
// first release's layout in every file.
func (read fileReader) isUnmarkedNamespaceFile(path, mainPath string) bool {
	queue := []string{filepath.Base(mainPath)}
	for i := 0; i < len(queue); i++ {
		data, _ := read(filepath.Join(filepath.Dir(mainPath), queue[i])) // an unreadable file proves nothing
		root := parseUnmarkedXSD(data)
		if root == nil {
			continue
		} else if queue[i] == filepath.Base(path) {
			return true
		}
		for _, imported := range root.SelectElements("import") {
			location, err := url.Parse(imported.SelectAttrValue("schemaLocation", ""))
			if err == nil && !slices.Contains(queue, filepath.Base(location.Path)) {
				queue = append(queue, filepath.Base(location.Path))
			}
		}
	}
	return false
}

// isUnmarkedDirectory reports whether the first release wrote all formats to directory.
func (read fileReader) isUnmarkedDirectory(directory string) bool {
	model, _ := read(filepath.Join(directory, baseName+modelExtension)) // an unreadable file proves nothing
	mainXSD, _ := read(filepath.Join(directory, baseName+".xsd"))
	return isModel(model) && parseUnmarkedXSD(mainXSD) != nil
}
