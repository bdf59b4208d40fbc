package main

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

// listS3 returns the objects at any depth in a directory. Beam cannot, because none of its S3 patterns
// matches any number of slashes.
func listS3(ctx context.Context, directory string) (urls []string, err error) {
	settings, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return nil, err
	}
	bucket, prefix, _ := strings.Cut(strings.TrimPrefix(directory, "s3://"), "/")
	pages := s3.NewListObjectsV2Paginator(s3.NewFromConfig(settings), &s3.ListObjectsV2Input{Bucket: &bucket, Prefix: &prefix})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, object := range page.Contents {
			urls = append(urls, "s3://"+bucket+"/"+*object.Key)
		}
	}
	return urls, nil
}
