package main

import (
	"encoding/xml"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A bucket is a mock of the S3 operations that the pipeline uses.
type bucket struct {
	sync.Mutex
	objects map[string]string
}

func (b *bucket) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.Lock()
	defer b.Unlock()
	key := strings.TrimPrefix(r.URL.Path, "/bucket/")
	content, exists := b.objects[key]
	switch {
	case r.URL.Query().Has("list-type"):
		type object struct{ Key string }
		type ListBucketResult struct{ Contents []object }
		var listing ListBucketResult
		for key := range b.objects {
			if strings.HasPrefix(key, r.URL.Query().Get("prefix")) {
				listing.Contents = append(listing.Contents, object{key})
			}
		}
		_ = xml.NewEncoder(w).Encode(listing) // The client reports a failed response.
	case r.Method == http.MethodPut:
		body, _ := io.ReadAll(r.Body)
		b.objects[key] = string(body)
	case r.Method == http.MethodDelete:
		delete(b.objects, key)
	case !exists:
		w.WriteHeader(http.StatusNotFound)
	default:
		w.Header().Set("Content-Length", strconv.Itoa(len(content)))
		_, _ = io.WriteString(w, content)
	}
}

// serve points S3 clients at the bucket, and keeps them from looking for credentials elsewhere.
func (b *bucket) serve(t *testing.T) {
	server := httptest.NewServer(b)
	t.Cleanup(server.Close)
	for name, value := range map[string]string{
		"AWS_ENDPOINT_URL": server.URL, "AWS_ENDPOINT_URL_S3": server.URL, "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "false",
		"AWS_REGION": "test", "AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_EC2_METADATA_DISABLED": "true",
		"AWS_PROFILE": "", "AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
		"AWS_RESPONSE_CHECKSUM_VALIDATION": "when_required",
	} {
		t.Setenv(name, value)
	}
}

func TestBucketMatchesLocalDirectory(t *testing.T) {
	b := &bucket{objects: generateSampleFiles(t)}
	b.objects["feed/"] = ""
	before := maps.Clone(b.objects)
	b.serve(t)
	directory := writeSampleDirectory(t)

	expected := runProgram(t, directory, inferCommand, "feed more.zip --exclude 0 --hints hints.toml -o out/")
	actual := runProgram(t, directory, pipeline, "s3://bucket/feed s3://bucket/feed/joined.xml s3://bucket/*.zip --exclude 0 "+
		"--hints s3://bucket/hints.toml --scratch s3://bucket/scratch -o s3://bucket/out/")
	summary, _, _ := strings.Cut(expected.Stderr, "Next, ") // xmlearn cannot read an object
	if diff := cmp.Diff(strings.Replace(summary, "out/", "s3://bucket/out/", 1), actual.Stderr); diff != "" || actual.Status != 0 {
		t.Errorf("exit status %d (-infer +pipeline)\n%s", actual.Status, diff)
	}
	b.Lock()
	for key, content := range b.objects {
		if _, isOld := before[key]; !isOld {
			actual.Files[strings.TrimPrefix(key, "out/")] = content
		}
	}
	b.Unlock()
	if diff := cmp.Diff(expected.Files, actual.Files); diff != "" {
		t.Errorf("(-infer +pipeline)\n%s", diff)
	}

	actual = runProgram(t, directory, pipeline, "s3://bucket/more.zip s3://bucket/missing")
	if actual.Status != 2 || !strings.Contains(actual.Stderr, "s3://bucket/missing: ") {
		t.Errorf("exit status %d for a missing object, and\n%s", actual.Status, actual.Stderr)
	}
}
