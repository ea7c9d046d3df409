// Prints the calls that go/types finds in the module of the current folder. Usage: go run gotypes.go
package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	root, _ = os.Getwd()
	fset    = token.NewFileSet()
	library = importer.ForCompiler(fset, "source", nil)
	module  string
)

// Packages of the module and of the standard library. Other modules stay unknown, so nothing is downloaded.
type packages map[string]*types.Package

var imports = packages{}

func (known packages) Import(path string) (*types.Package, error) {
	rest, isOwn := strings.CutPrefix(path+"/", module+"/")
	if !isOwn && !strings.Contains(strings.Split(path, "/")[0], ".") {
		return library.Import(path)
	}
	found, err := build.ImportDir(filepath.Join(root, rest), 0)
	if !isOwn || err != nil {
		return nil, fmt.Errorf("not in this module")
	}
	if known[path] == nil {
		known[path] = check(path, parse(found.Dir, found.GoFiles), nil)
	}
	return known[path], nil
}

func main() {
	manifest, _ := os.ReadFile("go.mod")
	module = string(regexp.MustCompile(`(?m)^module (\S+)`).FindSubmatch(manifest)[1])
	filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if found, err := build.ImportDir(dir, 0); err == nil {
			printCalls(dir, slices.Concat(found.GoFiles, found.TestGoFiles))
			printCalls(dir, found.XTestGoFiles)
		}
		return nil
	})
}

func parse(dir string, names []string) (files []*ast.File) {
	for _, name := range names {
		if file, err := parser.ParseFile(fset, filepath.Join(dir, name), nil, 0); err == nil {
			files = append(files, file)
		}
	}
	return files
}

func check(path string, files []*ast.File, info *types.Info) *types.Package {
	config := types.Config{Importer: imports, Error: func(err error) { fmt.Fprintln(os.Stderr, err) }}
	checked, _ := config.Check(path, fset, files, info)
	return checked
}

func printCalls(dir string, names []string) {
	files := parse(dir, names)
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	check(dir, files, info)
	for _, file := range files {
		fmt.Printf("read\t%s\n", place(file.Package))
		ast.Inspect(file, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok {
				if target, ok := info.Uses[calleeName(call.Fun)].(*types.Func); ok {
					fmt.Printf("calls\t%s\t%s\n", place(call.Lparen), place(target.Pos()))
				}
			}
			return true
		})
	}
}

func calleeName(callee ast.Expr) *ast.Ident {
	switch it := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return it
	case *ast.SelectorExpr:
		return it.Sel
	case *ast.IndexExpr:
		return calleeName(it.X)
	case *ast.IndexListExpr:
		return calleeName(it.X)
	}
	return nil
}

func place(pos token.Pos) string {
	at := fset.PositionFor(pos, false)
	path, _ := filepath.Rel(root, at.Filename)
	return fmt.Sprintf("%s\t%d", filepath.ToSlash(path), at.Line)
}
