# The window on a Wayland desktop: weston, itself in a window of Xvfb's.
need xvfb xdotool xclip x11-xkb-utils xkb-data libx11-6 libxcursor1 weston xwayland
tests --test e2e -- --ignored desktops::weston
