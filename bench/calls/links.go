// Prints the links that go/types finds in a module. Usage: go run links.go <folder>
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
	"strings"
)

var (
	fset     = token.NewFileSet()
	standard = importer.ForCompiler(fset, "source", nil)
	checked  = map[string]*types.Package{}
	root     string
	module   string
)

// loader reads the module's own packages and the standard library. Other modules stay unknown.
type loader struct{}

func (loader) Import(path string) (*types.Package, error) {
	if rest, ok := strings.CutPrefix(path+"/", module+"/"); ok {
		if checked[path] == nil {
			dir := filepath.Join(root, rest)
			found, _ := build.ImportDir(dir, 0)
			checked[path], _ = check(path, dir, found.GoFiles, nil)
		}
		return checked[path], nil
	}
	if strings.Contains(strings.Split(path, "/")[0], ".") {
		return nil, fs.ErrNotExist
	}
	return standard.Import(path)
}

func check(path, dir string, names []string, info *types.Info) (*types.Package, []*ast.File) {
	var files []*ast.File
	for _, name := range names {
		if file, _ := parser.ParseFile(fset, filepath.Join(dir, name), nil, 0); file != nil {
			files = append(files, file)
		}
	}
	config := types.Config{Importer: loader{}, Error: func(error) {}}
	result, _ := config.Check(path, fset, files, info)
	return result, files
}

func place(pos token.Pos) string {
	at := fset.Position(pos)
	path, _ := filepath.Rel(root, at.Filename)
	return fmt.Sprintf("%s\t%d", path, at.Line)
}

// lastName finds the Name in pkg.Name, *Name and Name[T].
func lastName(expr ast.Expr) *ast.Ident {
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.StarExpr:
		return lastName(e.X)
	case *ast.IndexExpr:
		return lastName(e.X)
	case *ast.IndexListExpr:
		return lastName(e.X)
	}
	return nil
}

func printLinks(dir string, names []string) {
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, files := check(dir, dir, names, info)
	embedded := func(fields *ast.FieldList) {
		for _, field := range fields.List {
			if base := info.Uses[lastName(field.Type)]; base != nil && field.Names == nil {
				fmt.Printf("inherits\t%s\t%s\n", place(field.Pos()), place(base.Pos()))
			}
		}
	}
	for _, file := range files {
		fmt.Printf("read\t%s\n", place(file.Pos()))
		ast.Inspect(file, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.CallExpr:
				if callee, ok := info.Uses[lastName(n.Fun)].(*types.Func); ok {
					fmt.Printf("calls\t%s\t%s\n", place(n.Pos()), place(callee.Pos()))
				}
			case *ast.StructType:
				embedded(n.Fields)
			case *ast.InterfaceType:
				embedded(n.Methods)
			}
			return true
		})
	}
}

func main() {
	root, _ = filepath.Abs(os.Args[1])
	manifest, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	module = string(regexp.MustCompile(`(?m)^module\s+(\S+)`).FindSubmatch(manifest)[1])
	filepath.WalkDir(root, func(dir string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() {
			found, _ := build.ImportDir(dir, 0)
			printLinks(dir, append(found.GoFiles, found.TestGoFiles...))
			printLinks(dir, found.XTestGoFiles)
		}
		return nil
	})
}
