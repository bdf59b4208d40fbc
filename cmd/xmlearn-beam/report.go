package main

import (
	"bytes"
	"encoding/gob"
	"errors"

	"github.com/urfave/cli/v2"
)

// A report is the outcome of the last step. It is passed through a file, because Beam returns no data
// from its workers.
type report struct {
	Stdout, Stderr []byte
	ErrorMessage   string // "" on success
}

func (r report) save(files *storage, path string) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(r); err != nil {
		return err
	}
	return files.write(path, encoded.Bytes())
}

func loadReport(files *storage, path string) (r report, err error) {
	encoded, err := files.read(path)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&r)
	}
	return r, err
}

func (r report) print(app *cli.App) error {
	_, outErr := app.Writer.Write(r.Stdout)
	_, errErr := app.ErrWriter.Write(r.Stderr)
	if r.ErrorMessage != "" {
		return errors.New(r.ErrorMessage)
	}
	return errors.Join(outErr, errErr)
}
