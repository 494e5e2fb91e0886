// UV.x is the distance as a share of vision's range, and UV2.x is the share that is filled. UV.y is 1
// where only someone standing is noticed.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, shadows_disabled, fog_disabled;

varying vec2 place;

// The node turns with the guard between two meshes. CUSTOM0.x is 0 for a corner that stays behind among
// the shadows. On a slope, which CUSTOM0.y gives, a corner that turns must not sink into the ground.
void vertex() {
	vec3 unturned = VERTEX * mat3(MODEL_MATRIX);
	VERTEX = mix(unturned, VERTEX, CUSTOM0.x);
	VERTEX.y += CUSTOM0.y * distance(unturned, VERTEX);
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	float across = (place.x + place.y) * 2.0;
	float blur = min(fwidth(across), 0.25);
	float stripe = smoothstep(0.3 - blur, 0.3 + blur, abs(fract(across) - 0.5));
	float filled = smoothstep(0.0, max(fwidth(UV.x), 0.0001), UV2.x - UV.x);
	float strength = mix(0.4, 0.22, min(UV.x, 1.0)) + 0.22 * filled;
	// The Compatibility renderer blends in sRGB, where the same alpha looks weaker.
	strength *= OUTPUT_IS_SRGB ? 1.0 : 0.6;
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ALPHA = COLOR.a * strength * mix(1.0, mix(0.3, 1.0, stripe), UV.y);
}
