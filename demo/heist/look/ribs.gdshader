// Corrugated steel, ribbed along the world's X axis.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 color : source_color;

varying float along;

void vertex() {
	along = (MODEL_MATRIX * vec4(VERTEX, 1.0)).x;
}

void fragment() {
	ALBEDO = color * mix(0.72, 1.0, smoothstep(0.1, 0.25, abs(fract(along * 2.5) - 0.5)));
}
