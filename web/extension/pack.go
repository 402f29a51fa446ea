//go:build ignore

// Pack writes FOLDER.zip, for build.mjs. Node has no writer of zip files.
package main

import (
	"archive/zip"
	"errors"
	"log"
	"os"
)

func main() {
	file, err := os.Create(os.Args[1] + ".zip")
	if err != nil {
		log.Fatal(err)
	}
	archive := zip.NewWriter(file)
	if err := errors.Join(archive.AddFS(os.DirFS(os.Args[1])), archive.Close(), file.Close()); err != nil {
		log.Fatal(err)
	}
}
