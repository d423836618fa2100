"""What any run needs: options, files, progress, traces and concurrency."""
