//! From the Tabard.

verify::chapter! {
    reve,
    pardoner,
    miller,
    knight,
    host,
    clerk,
    tapiser,
    carpenter,
    squires_yeoman,
    nun,
    merchant,
    man_of_law,
    weaver,
    cook,
    sompnour,
    reckoning,
}
