# The look of every plot. It is small, so that its text is still legible on a phone, and it brings
# its own background, so that it reads the same on a light page and on a dark one.
set terminal svg size 480,360 font "Helvetica,Arial,sans-serif,15" noenhanced background "white"

# Okabe and Ito's colours, which people with colour blindness tell apart. Dashes differ too.
set linetype 1 linecolor "#d55e00" linewidth 2.5 pointtype 7
set linetype 2 linecolor "#0072b2" linewidth 2.5 pointtype 5 dashtype (6, 3)
set style line 9 linecolor "#555555" linewidth 1.2 dashtype (2, 4)

set border 3 linecolor "#555555"
set tics nomirror out scale 0.5 textcolor "#222222" font ",13"
set grid linetype 1 linecolor "#e2e2e2" linewidth 0.7
set xtics offset 0, 0.4
set xlabel offset 0, 0.9
set ylabel offset 1, 0
set title offset 0, -0.5
set key below horizontal Left reverse samplen 2 height 1 font ",13"
set style fill solid noborder
