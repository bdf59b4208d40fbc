package main

import "testing"

func TestEveryJobRunsInTheLibrary(t *testing.T) {
	jobs, err := planJobs(t.TempDir(), 5*smallSize, []string{"../testdata/orders"})
	if err != nil {
		t.Fatal(err)
	}
	for _, job := range jobs {
		if err := job.library(); err != nil {
			t.Errorf("%s: %v", job, err)
		}
	}
}
