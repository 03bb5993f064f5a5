# The checker runs only on x86-64. All else is in setup.sh, which can be tested without a container.
FROM --platform=linux/amd64 debian:12
ENV LANG=C.UTF-8
