package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/corpus"
)

// An input is a collection of documents on disk.
type input struct {
	name      string
	directory string
	files     []string // for the reference tools, which do not accept a directory
	byteCount int64
}

const (
	tinySize  = 1 << 10
	smallSize = 4 << 10
)

// generateInput writes documents of documentBytes each until they add up to totalBytes.
func generateInput(tempDirectory string, v vocabulary, variant string, documentBytes, totalBytes int) (input, error) {
	in := input{name: v.name + "/" + variant, directory: filepath.Join(tempDirectory, v.name+"-"+variant)}
	err := os.Mkdir(in.directory, 0o777)
	for r := (random{rand.New(rand.NewPCG(1, 1))}); err == nil && in.byteCount < int64(totalBytes); {
		document, path := v.generateDocument(r, documentBytes), filepath.Join(in.directory, fmt.Sprintf("%d.xml", len(in.files)))
		in.files, in.byteCount, err = append(in.files, path), in.byteCount+int64(len(document)), os.WriteFile(path, document, 0o666)
	}
	return in, err
}

// loadInput lists the documents in an existing directory.
func loadInput(directory string) (input, error) {
	in := input{name: filepath.Base(directory), directory: directory, byteCount: corpus.At(directory).Size()}
	extracts, _, err := corpus.At(directory).Extract(context.Background(), nil)
	for _, extract := range extracts {
		in.files = append(in.files, extract.File)
	}
	return in, err
}

// writeArchives writes an input as a zip, a tar.gz and a concatenated stream, and returns their paths.
func (in input) writeArchives() ([]string, error) {
	var zipped, tarred, joined bytes.Buffer
	zipWriter, gzipWriter := zip.NewWriter(&zipped), gzip.NewWriter(&tarred)
	tarWriter := tar.NewWriter(gzipWriter)
	err := errors.Join(zipWriter.AddFS(os.DirFS(in.directory)), zipWriter.Close(), tarWriter.AddFS(os.DirFS(in.directory)), tarWriter.Close(), gzipWriter.Close())
	for _, path := range in.files {
		document, readErr := os.ReadFile(path)
		joined.Write(document)
		err = errors.Join(err, readErr)
	}
	paths := []string{in.directory + ".zip", in.directory + ".tgz", in.directory + ".joined"}
	for i, content := range []*bytes.Buffer{&zipped, &tarred, &joined} {
		err = errors.Join(err, os.WriteFile(paths[i], content.Bytes(), 0o666))
	}
	return paths, err
}

// generateSample returns a sample file of binary words that a random complete DFA labels. As in the
// Abbadingo competition, the words are about uniformly distributed, so most are long.
func generateSample(stateCount, wordCount, maxLength int) []byte {
	r := automatatest.NewRand(1)
	labels, next := make([]int, stateCount), make([][2]int, stateCount)
	for state := range stateCount {
		labels[state], next[state] = 1-r.IntN(2), [2]int{r.IntN(stateCount), r.IntN(stateCount)}
	}
	content := fmt.Appendln(nil, wordCount, 2)
	for range wordCount {
		length, state := maxLength, 0
		for length > 0 && r.IntN(2) == 0 {
			length--
		}
		word := automatatest.Word(r, length, 2)
		for _, symbol := range word {
			state = next[state][symbol]
		}
		content = fmt.Appendln(content, labels[state], length, strings.Trim(fmt.Sprint(word), "[]"))
	}
	return content
}
