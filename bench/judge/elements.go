package main

import "encoding/json"

func judgeElement(json.RawMessage) (any, error) { return nil, nil }
