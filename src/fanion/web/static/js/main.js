import "./controls.js";
import "./forms.js";
import "./map.js";
import "./pulse.js";
