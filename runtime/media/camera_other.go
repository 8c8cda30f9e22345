//go:build !linux

package media

import (
	"context"
	"runtime"
)

func systemCameras(ctx context.Context) ([]CameraDevice, error) {
	if runtime.GOOS == "windows" {
		return directShowCameras(ctx)
	}
	return avFoundationCameras(ctx)
}
