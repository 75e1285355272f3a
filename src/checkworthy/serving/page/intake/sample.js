// Every person, place and figure here is invented.

export const SAMPLE = `[00:00:04] TESS HALLORAN, HOST: Welcome back to the Westmarch county forum. Our subject tonight is water. Commissioner, the floor is yours.

[00:00:15] COMMISSIONER RUTH ADEYEMI: Thank you, Tess. It is good to be home. We replaced 210 miles of lead pipe in five years. Water bills here are 12 percent lower than the state average. I am proud of our crews.

[00:00:52] VICTOR SALAZAR: I admire those crews too. But the county borrowed $340 million, and its debt has tripled since 2018. A quarter of our drinking water leaks away before it reaches a tap. Who is going to pay for that?

[00:01:31] ADEYEMI: Let me answer that. My opponent voted three times to cut the repair budget. We should be honest with each other.

[00:01:58] HALLORAN: We will have to leave it there. Thank you both.
`;
