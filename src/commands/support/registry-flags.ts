import {Flags} from '@oclif/core';

export const registryFlag = Flags.string({
  description: 'The folder of another registry than the shipped one',
  helpValue: 'DIR',
});

export const setQueryFlags = {
  car: Flags.string({description: "A part of the car's name, or of the team's"}),
  compound: Flags.string({description: 'A part of the tyre compound'}),
  surface: Flags.string({description: 'A part of the surface'}),
  registry: registryFlag,
};
