name: Official Godot
description: Installs an official Godot for Linux with its export templates, and the Rust that xtask needs.
inputs:
  version:
    description: A stable release, such as 4.5 or 4.6.3.
    required: true
runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ runner.temp }}
      env:
        GH_TOKEN: ${{ github.token }}
        VERSION: ${{ inputs.version }}
      run: |
        rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
        stem="Godot_v$VERSION-stable"
        gh release download "$VERSION-stable" --repo godotengine/godot-builds \
          --pattern "${stem}_linux.x86_64.zip" --pattern "${stem}_export_templates.tpz"
        unzip -q "${stem}_linux.x86_64.zip"
        templates="$HOME/.local/share/godot/export_templates/$VERSION.stable"
        mkdir -p "$templates"
        unzip -qj "${stem}_export_templates.tpz" -d "$templates" \
          'templates/linux_release.x86_64' 'templates/web_dlink_nothreads_*'
        echo "GODOT4_BIN=$PWD/${stem}_linux.x86_64" >>"$GITHUB_ENV"
        # Ubuntu lets only packaged programs make the namespaces that Chromium's sandbox needs.
        echo "APS_BROWSER=$(command -v google-chrome)" >>"$GITHUB_ENV"
