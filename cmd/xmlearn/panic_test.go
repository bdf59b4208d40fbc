package main

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/xmlio"
)

type panickingWorker struct{}

func (panickingWorker) Read(corpus.Document, *xmlio.Scanner) error { panic("injected panic") }

func recurse(depth int) int {
	if depth == 0 {
		return 0
	}
	return 1 + recurse(depth-1)
}

// runPanickingMain is the program "xmlearn-panic main|worker|overflow TEMPORARY_FILE".
func runPanickingMain() {
	commandline.Main(newApp(), func() (err error) {
		commandline.RegisterTemporary(os.Args[2])
		switch os.Args[1] {
		case "main":
			panic("injected panic")
		case "overflow":
			debug.SetMaxStack(1 << 16)
			os.Exit(recurse(1 << 20)) // The stack overflows first.
		case "worker":
			documents := corpus.Of(corpus.FromBytes("a.xml", []byte("<a/>")))
			_, err = documents.Each(context.Background(), func() corpus.Worker { return panickingWorker{} })
		}
		return err
	})
}

func TestEveryGoroutineHandlesPanics(t *testing.T) {
	positions, goroutineCount := token.NewFileSet(), 0
	checkNode := func(node ast.Node) bool {
		_, startsGoroutine := node.(*ast.GoStmt)
		if call, ok := node.(*ast.CallExpr); ok {
			startsGoroutine = strings.HasSuffix(types.ExprString(call.Fun), ".Go")
		}
		if !startsGoroutine {
			return true
		}
		goroutineCount++
		for inner := range ast.Preorder(node) {
			if deferred, ok := inner.(*ast.DeferStmt); ok && types.ExprString(deferred.Call.Fun) == "crash.HandlePanic" {
				return true
			}
		}
		t.Errorf("%s: the goroutine does not defer crash.HandlePanic", positions.Position(node.Pos()))
		return true
	}
	for _, directory := range []string{"automata", "cmd", "corpus", "infer", "schema", "xmlio"} {
		if err := filepath.WalkDir(resolveProjectPath(t, directory), func(path string, _ fs.DirEntry, err error) error {
			// Packages such as schematest run only in tests.
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || strings.HasSuffix(filepath.Dir(path), "test") {
				return err
			}
			file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
			if err == nil {
				ast.Inspect(file, checkNode)
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	if goroutineCount == 0 {
		t.Error("found no goroutine to check")
	}
}
