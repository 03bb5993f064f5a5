// What doxygen-awesome-darkmode-toggle.js defines.
declare const DoxygenAwesomeDarkModeToggle: { userPreference: boolean };
