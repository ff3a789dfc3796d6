# The real window, under Xvfb, worked with xdotool.
need xvfb xdotool xclip x11-utils x11-xkb-utils xkb-data libx11-6 libxcursor1
tests --test e2e -- --ignored --test-threads 3 window::
