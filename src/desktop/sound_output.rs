//! The computer's sound output. Each of these plays the samples until the program ends, or fails.

use std::error::Error;

use rodio::mixer::MixerSource;

/// PulseAudio, or PipeWire in its place.
#[cfg(target_os = "linux")]
pub fn play(mut samples: MixerSource) -> Result<(), Box<dyn Error>> {
    use pulseaudio::protocol::{self, stream};
    use pulseaudio::{AsPlaybackSource, Client};
    use rodio::Source;

    const BUFFERS_A_SECOND: u32 = 20;

    let (channels, sample_rate) = (samples.channels().get() as u8, samples.sample_rate().get());
    let mut wanted = protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels,
            sample_rate,
        },
        channel_map: protocol::ChannelMap::stereo(),
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        flags: stream::StreamFlags {
            adjust_latency: true,
            ..Default::default()
        },
        ..Default::default()
    };
    wanted.buffer_attr.target_length = sample_rate / BUFFERS_A_SECOND * u32::from(channels) * 4;
    let fill = move |bytes: &mut [u8]| {
        let (places, _) = bytes.as_chunks_mut();
        places.fill_with(|| samples.next().unwrap_or(0.0).clamp(-1.0, 1.0).to_le_bytes());
        size_of_val(places)
    };
    let client = Client::from_env(c"platlab")?;
    let stream =
        pollster::block_on(client.create_playback_stream(wanted, fill.as_playback_source()))?;
    Ok(pollster::block_on(stream.play_all())?)
}

#[cfg(any(windows, target_os = "macos"))]
pub fn play(samples: MixerSource) -> Result<(), Box<dyn Error>> {
    let device = rodio::DeviceSinkBuilder::open_default_sink()?;
    device.mixer().add(samples);
    loop {
        std::thread::park();
    }
}

#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
pub fn play(_: MixerSource) -> Result<(), Box<dyn Error>> {
    Err("this system has no sound output that platlab knows".into())
}
