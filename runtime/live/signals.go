package live

// signals returns the mean of the newest samples on the left and on the right, from 0 to 1.
func signals(pcm []byte) (levels [2]float64) {
	newest := pcm[len(pcm)-bins*sampleBytes:]
	for channel := range levels {
		sum := 0.0
		for i := range bins {
			sum += float64(sampleValue(newest[i*sampleBytes+2*channel:]))
		}
		levels[channel] = (1 + sum/bins/(1<<15)) / 2
	}
	return levels
}
