package compat_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestGoNames(t *testing.T) {
	var lines []string
	for _, file := range append(parsePackage(t, "."), parsePackage(t, "surefoottest")...) {
		ast.FileExports(file)
		for _, declaration := range file.Decls {
			for _, line := range describe(declaration) {
				lines = append(lines, file.Name.Name+": "+line)
			}
		}
	}
	hold(t, "go", lines)
}

// Programs compare outcomes, reason codes, exit statuses and the like with these.
func TestValues(t *testing.T) {
	var lines []string
	for _, name := range []string{"report", "annotation"} {
		for _, file := range parsePackage(t, "internal/flow/"+name) {
			ast.Inspect(file, func(node ast.Node) bool {
				if spec, ok := node.(*ast.ValueSpec); ok && spec.Type != nil && len(spec.Values) == 1 {
					if text, ok := spec.Values[0].(*ast.BasicLit); ok && text.Kind == token.STRING {
						lines = append(lines, types.ExprString(spec.Type)+" "+text.Value)
					}
				}
				return true
			})
		}
	}
	for _, match := range regexp.MustCompile(`report\.(\w+): (\d)\b`).FindAllSubmatch(read(t, checkout, "internal/front/cli/result.go"), -1) {
		lines = append(lines, fmt.Sprintf("exit status of %s: %s", match[1], match[2]))
	}
	hold(t, "values", lines)
}

// A variable counts where its name is a whole literal, and not where a message mentions it.
func TestEnvironmentVariables(t *testing.T) {
	variable := regexp.MustCompile(`(?:"|process\.env\.)(SUREFOOT_[A-Z_]+|[A-Z]+_API_KEY|[A-Z]+_TOKEN|XDG_DATA_HOME|GITHUB_STEP_SUMMARY|NO_COLOR)(?:"|\s\|\|)`)
	var lines []string
	for reader, folder := range map[string]string{"surefoot": "internal", "surefoottest": "surefoottest", "surefoot-playwright": "web/playwright/src"} {
		root := filepath.Join(checkout, folder)
		check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && path != root && strings.Contains(entry.Name(), "test"):
				return filepath.SkipDir
			case strings.HasSuffix(path, ".ts"), strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
				for _, match := range variable.FindAllSubmatch(read(t, path), -1) {
					lines = append(lines, fmt.Sprintf("%s: %s", reader, match[1]))
				}
			}
			return nil
		}))
	}
	hold(t, "environment", lines)
}

func parsePackage(t *testing.T, folder string) (files []*ast.File) {
	paths, _ := filepath.Glob(filepath.Join(checkout, folder, "*.go"))
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			check(t, err)
			files = append(files, file)
		}
	}
	return files
}

// describe gives each field a line of its own and leaves out the names of parameters, so that only a break changes a line.
func describe(declaration ast.Decl) (lines []string) {
	ast.Inspect(declaration, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			receiver := typesOf(node.Recv)
			if receiver == "" || ast.IsExported(strings.TrimPrefix(receiver, "*")) {
				line := fmt.Sprintf("func (%s) %s(%s) (%s)", receiver, node.Name, typesOf(node.Type.Params), typesOf(node.Type.Results))
				lines = append(lines, strings.TrimSuffix(strings.Replace(line, "func () ", "func ", 1), " ()"))
			}
		case *ast.TypeSpec:
			fields, isStruct := node.Type.(*ast.StructType)
			if !isStruct {
				lines = append(lines, fmt.Sprintf("type %s %s", node.Name, types.ExprString(node.Type)))
				break
			}
			lines = append(lines, fmt.Sprintf("type %s struct", node.Name))
			for _, field := range fields.Fields.List {
				if field.Names == nil {
					lines = append(lines, fmt.Sprintf("type %s struct, embedded %s", node.Name, types.ExprString(field.Type)))
				}
				for _, name := range field.Names {
					lines = append(lines, fmt.Sprintf("type %s struct, %s %s", node.Name, name, types.ExprString(field.Type)))
				}
			}
		case *ast.ValueSpec:
			for i, name := range node.Names {
				line := fmt.Sprint(declaration.(*ast.GenDecl).Tok, " ", name)
				if node.Type != nil {
					line += " " + types.ExprString(node.Type)
				}
				if i < len(node.Values) {
					line += " = " + types.ExprString(node.Values[i])
				}
				lines = append(lines, line)
			}
		default:
			return true
		}
		return false
	})
	return lines
}

func typesOf(list *ast.FieldList) string {
	if list == nil {
		return ""
	}
	var all []string
	for _, field := range list.List {
		for range max(len(field.Names), 1) {
			all = append(all, types.ExprString(field.Type))
		}
	}
	return strings.Join(all, ", ")
}
