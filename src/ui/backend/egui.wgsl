// Takes the place of bevy_egui's shader, which converts between sRGB and linear light twice for
// each pixel. Converting once for each vertex is far cheaper on a software renderer.

struct Transform {
    scale: vec2<f32>,
    translation: vec2<f32>,
}

struct Varying {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@group(0) @binding(0) var<uniform> transform: Transform;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

fn linear_from_srgb(srgb: vec3<f32>) -> vec3<f32> {
    return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb < vec3(0.04045));
}

@vertex
fn vs_main(@location(0) position: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Varying {
    let clip = position * transform.scale + transform.translation;
    // Blending in linear light would muddy a faded light colour on a light ground, so the brighter
    // it is, the more of the ground it lets through.
    let clear = 1.0 - colour.a;
    let brightness = dot(colour.rgb, vec3(0.21, 0.72, 0.07));
    let alpha = 1.0 - min(clear * max(2.0 * brightness + clear, 1.0), 1.0);
    return Varying(vec4(clip, 0.0, 1.0), vec4(linear_from_srgb(colour.rgb), alpha), uv);
}

@fragment
fn fs_main(in: Varying) -> @location(0) vec4<f32> {
    return textureSample(picture, picture_sampler, in.uv) * in.colour;
}
