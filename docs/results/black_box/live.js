// @ts-nocheck
// Written by `gdlab reproduce` from the experiment's JAX functions.

/**
 * @param {{ weights: number[][], bias: number[] }[]} layers
 * @param {number[]} house
 * @returns {number[]}
 */
export function respond(layers, house) {
  expectLength(layers[0].weights, 4);
  expectLength(layers[0].bias, 4);
  expectLength(layers[1].weights, 1);
  expectLength(layers[1].bias, 1);
  expectLength(house, 2);
  const t0 = (house[0] - 3.93) / 1.4265693113199929;
  const t1 = (house[1] - 145.985) / 67.80327997228453;
  const t2 = t0 * layers[0].weights[0][0] + t1 * layers[0].weights[0][1] + layers[0].bias[0];
  const t3 = t0 * layers[0].weights[1][0] + t1 * layers[0].weights[1][1] + layers[0].bias[1];
  const t4 = t0 * layers[0].weights[2][0] + t1 * layers[0].weights[2][1] + layers[0].bias[2];
  const t5 = t0 * layers[0].weights[3][0] + t1 * layers[0].weights[3][1] + layers[0].bias[3];
  return [Math.tanh(t2), Math.tanh(t3), Math.tanh(t4), Math.tanh(t5)];
}

/**
 * @param {{ weights: number[][], bias: number[] }[]} layers
 * @param {number[]} house
 * @param {number[]} on
 * @param {number[]} averages
 * @returns {number}
 */
export function price(layers, house, on, averages) {
  expectLength(layers[0].weights, 4);
  expectLength(layers[0].bias, 4);
  expectLength(layers[1].weights, 1);
  expectLength(layers[1].bias, 1);
  expectLength(house, 2);
  expectLength(on, 4);
  expectLength(averages, 4);
  const t0 = (house[0] - 3.93) / 1.4265693113199929;
  const t1 = (house[1] - 145.985) / 67.80327997228453;
  const t2 = t0 * layers[0].weights[0][0] + t1 * layers[0].weights[0][1] + layers[0].bias[0];
  const t3 = t0 * layers[0].weights[1][0] + t1 * layers[0].weights[1][1] + layers[0].bias[1];
  const t4 = t0 * layers[0].weights[2][0] + t1 * layers[0].weights[2][1] + layers[0].bias[2];
  const t5 = t0 * layers[0].weights[3][0] + t1 * layers[0].weights[3][1] + layers[0].bias[3];
  const t6 = (on[0] * Math.tanh(t2) + (1 - on[0]) * averages[0]) * layers[1].weights[0][0];
  const t7 = (on[1] * Math.tanh(t3) + (1 - on[1]) * averages[1]) * layers[1].weights[0][1];
  const t8 = (on[2] * Math.tanh(t4) + (1 - on[2]) * averages[2]) * layers[1].weights[0][2];
  const t9 = (on[3] * Math.tanh(t5) + (1 - on[3]) * averages[3]) * layers[1].weights[0][3];
  const t10 = 943915 + 481279.3240676354 * (t6 + t7 + t8 + t9 + layers[1].bias[0]);
  return t10;
}

export const networks = [{"layers": [{"weights": [[1.7085769708369, -2.4153812849412], [-0.55378052202006, 1.3220929021943], [-0.004888565880752, 0.32873285053807], [0.20603383104105, 0.092423386277312]], "bias": [-0.29345789146176, -0.17940945339484, -0.27641029852512, 0.18907389336689]}, {"weights": [[-0.76091206555736, -0.53393270785388, 1.8264582266316, 1.7397187337108]], "bias": [-0.012095460623424]}], "averages": [-0.15627717702983, -0.11207045489392, -0.22457376704645, 0.19087391096639], "matches": [0.98182993723262, 0.78536274107036, 0.57567094227192, 0.22104619959442]}, {"layers": [{"weights": [[-2.1084887080579, 2.8159340502308], [-0.029276147094535, 0.19251420634059], [0.38847037286644, -0.079009903434223], [0.011603123285017, 0.1725038702906]], "bias": [0.34652819242032, -0.007836157535214, -0.10486412357988, 0.072378903640807]}, {"weights": [[0.50685937464695, 1.8272983274595, 1.0072263993346, 1.4034120136775]], "bias": [-0.049310460313168]}], "averages": [0.17268572318129, 0.0064562763727595, -0.080138959731297, 0.084326147394803], "matches": [0.98757462134391, 0.64214050646755, 0.075977370691708, 0.55310477255418]}, {"layers": [{"weights": [[0.11316376544251, 0.13500758913319], [-0.33780463979472, 0.059702925604896], [0.28178772011338, -0.43050605954305], [-1.918866353355, 2.6578655962187]], "bias": [0.56467731683805, 0.13916370830307, 0.43884147014883, 0.4577474454822]}, {"weights": [[0.95599533723378, -1.7815250405237, -1.3470619198775, 0.5569330147786]], "bias": [0.18982046048478]}], "averages": [0.5038216006865, 0.11421962606189, 0.37086460482878, 0.21911880053524], "matches": [0.34769042009357, 0.057209593380908, 0.8273423780823, 0.98513828422236]}, {"layers": [{"weights": [[0.70873272958161, -0.3722012581154], [1.3945366039168, -1.2273122544267], [-0.19053975987998, -0.11665572379601], [-1.6670750014256, 2.3761124715053]], "bias": [0.52185678228984, 0.57103387503823, 0.46090244202189, 0.48104626967085]}, {"weights": [[1.3255137425159, -0.5983699294358, -1.9368927444296, 0.70188739754426]], "bias": [0.30077036586824]}], "averages": [0.41594883867023, 0.30860585093785, 0.38515884452484, 0.24175701051584], "matches": [0.3559521357012, 0.76808704193709, 0.28190404888757, 0.97921345855496]}, {"layers": [{"weights": [[0.58967541567612, -0.23228899670601], [-1.6421391857542, 2.3405717588542], [-1.0434977248548, 0.90780458915967], [-0.30187957800239, -0.1288764548831]], "bias": [0.49976718293335, 0.47254629988013, -0.52445496669463, 0.73670973658791]}, {"weights": [[1.7487693514139, 0.71527015264443, 0.76128778140769, -1.2722877897645]], "bias": [0.15504099389004]}], "averages": [0.41454432358361, 0.24038463425031, -0.34549175489638, 0.5476418275467], "matches": [0.21955968041791, 0.97883719996665, 0.7667918748026, 0.2473389725992]}, {"layers": [{"weights": [[-1.6990049924223, 2.321590467186], [-0.18843778570555, -0.85802119781499], [0.27534156034264, 0.26671547061933], [-0.149749168255, -0.23963909418554]], "bias": [0.33122969699146, 0.11309701815239, -0.55703100969593, -0.14782691655604]}, {"weights": [[0.6282708593882, 0.46980492192416, 0.70903494504694, -2.4055338916072]], "bias": [-0.13768416649335]}], "averages": [0.18371504069425, 0.059017336864013, -0.39627287915116, -0.15142507980654], "matches": [0.98221971723388, 0.47104650125829, 0.34469993431548, 0.38765978232966]}, {"layers": [{"weights": [[0.5316348511844, -0.47730413146176], [0.60809738626678, -0.099231185875209], [0.59865873097386, 0.060800461189698], [-1.8275663871616, 2.5563458924902]], "bias": [0.49162209252857, 0.66296166348018, -0.91972224466581, 0.46116993214183]}, {"weights": [[-1.2475906122691, 1.4881399133979, 0.99318104245283, 0.61448314645655]], "bias": [0.2844367675863]}], "averages": [0.40843032225649, 0.5041855208574, -0.57409352618704, 0.22472147973222], "matches": [0.79241899290071, 0.040045326127559, 0.12808447514758, 0.98348530616957]}, {"layers": [{"weights": [[1.2452548834603, -1.0535234486978], [0.79179925454039, -0.34945228258407], [0.47358229237057, 0.066671161837247], [-1.5349167614108, 2.1869346735325]], "bias": [0.57579632256765, 0.62803595485953, -0.83035571021489, 0.45147172877885]}, {"weights": [[-0.78213876388718, 1.6048453509946, 1.1315622967317, 0.78462473551415]], "bias": [0.06035309035098]}], "averages": [0.34443012690641, 0.47009084680723, -0.56759562191678, 0.24150278765198], "matches": [0.74243566946872, 0.25280157939807, 0.14489066648699, 0.97644930447319]}];

/**
 * @param {number[]} predictions
 * @returns {number}
 */
export function typicalMiss(predictions) {
  expectLength(predictions, 200);
  const t0 = Math.pow(predictions[0] - 1109000, 2) + Math.pow(predictions[1] - 931000, 2);
  const t1 = t0 + Math.pow(predictions[2] - 1948000, 2) + Math.pow(predictions[3] - 1340000, 2);
  const t2 = t1 + Math.pow(predictions[4] - 1280000, 2) + Math.pow(predictions[5] - 646000, 2);
  const t3 = t2 + Math.pow(predictions[6] - 851000, 2) + Math.pow(predictions[7] - 1055000, 2);
  const t4 = t3 + Math.pow(predictions[8] - 1692000, 2) + Math.pow(predictions[9] - 1276000, 2);
  const t5 = t4 + Math.pow(predictions[10] - 1168000, 2) + Math.pow(predictions[11] - 1613000, 2);
  const t6 = t5 + Math.pow(predictions[12] - 862000, 2) + Math.pow(predictions[13] - 392000, 2);
  const t7 = t6 + Math.pow(predictions[14] - 1349000, 2) + Math.pow(predictions[15] - 1481000, 2);
  const t8 = t7 + Math.pow(predictions[16] - 450000, 2) + Math.pow(predictions[17] - 1437000, 2);
  const t9 = t8 + Math.pow(predictions[18] - 451000, 2) + Math.pow(predictions[19] - 1137000, 2);
  const t10 = t9 + Math.pow(predictions[20] - 309000, 2) + Math.pow(predictions[21] - 806000, 2);
  const t11 = t10 + Math.pow(predictions[22] - 190000, 2) + Math.pow(predictions[23] - 1344000, 2);
  const t12 = t11 + Math.pow(predictions[24] - 738000, 2) + Math.pow(predictions[25] - 623000, 2);
  const t13 = t12 + Math.pow(predictions[26] - 1431000, 2) + Math.pow(predictions[27] - 705000, 2);
  const t14 = t13 + Math.pow(predictions[28] - 123000, 2) + Math.pow(predictions[29] - 446000, 2);
  const t15 = t14 + Math.pow(predictions[30] - 857000, 2) + Math.pow(predictions[31] - 685000, 2);
  const t16 = t15 + Math.pow(predictions[32] - 1101000, 2) + Math.pow(predictions[33] - 211000, 2);
  const t17 = t16 + Math.pow(predictions[34] - 1236000, 2) + Math.pow(predictions[35] - 740000, 2);
  const t18 = t17 + Math.pow(predictions[36] - 1868000, 2) + Math.pow(predictions[37] - 1955000, 2);
  const t19 = t18 + Math.pow(predictions[38] - 669000, 2) + Math.pow(predictions[39] - 676000, 2);
  const t20 = t19 + Math.pow(predictions[40] - 1482000, 2) + Math.pow(predictions[41] - 1770000, 2);
  const t21 = t20 + Math.pow(predictions[42] - 719000, 2) + Math.pow(predictions[43] - 1370000, 2);
  const t22 = t21 + Math.pow(predictions[44] - 863000, 2) + Math.pow(predictions[45] - 1103000, 2);
  const t23 = t22 + Math.pow(predictions[46] - 882000, 2) + Math.pow(predictions[47] - 1069000, 2);
  const t24 = t23 + Math.pow(predictions[48] - 1432000, 2) + Math.pow(predictions[49] - 1321000, 2);
  const t25 = t24 + Math.pow(predictions[50] - 1604000, 2) + Math.pow(predictions[51] - 1929000, 2);
  const t26 = t25 + Math.pow(predictions[52] - 1371000, 2) + Math.pow(predictions[53] - 947000, 2);
  const t27 = t26 + Math.pow(predictions[54] - 1066000, 2) + Math.pow(predictions[55] - 866000, 2);
  const t28 = t27 + Math.pow(predictions[56] - 1237000, 2) + Math.pow(predictions[57] - 1264000, 2);
  const t29 = t28 + Math.pow(predictions[58] - 1338000, 2) + Math.pow(predictions[59] - 731000, 2);
  const t30 = t29 + Math.pow(predictions[60] - 982000, 2) + Math.pow(predictions[61] - 457000, 2);
  const t31 = t30 + Math.pow(predictions[62] - 280000, 2) + Math.pow(predictions[63] - 317000, 2);
  const t32 = t31 + Math.pow(predictions[64] - 475000, 2) + Math.pow(predictions[65] - 235000, 2);
  const t33 = t32 + Math.pow(predictions[66] - 835000, 2) + Math.pow(predictions[67] - 848000, 2);
  const t34 = t33 + Math.pow(predictions[68] - 1982000, 2) + Math.pow(predictions[69] - 1359000, 2);
  const t35 = t34 + Math.pow(predictions[70] - 916000, 2) + Math.pow(predictions[71] - 396000, 2);
  const t36 = t35 + Math.pow(predictions[72] - 1173000, 2) + Math.pow(predictions[73] - 143000, 2);
  const t37 = t36 + Math.pow(predictions[74] - 275000, 2) + Math.pow(predictions[75] - 1175000, 2);
  const t38 = t37 + Math.pow(predictions[76] - 1168000, 2) + Math.pow(predictions[77] - 750000, 2);
  const t39 = t38 + Math.pow(predictions[78] - 1934000, 2) + Math.pow(predictions[79] - 1120000, 2);
  const t40 = t39 + Math.pow(predictions[80] - 1314000, 2) + Math.pow(predictions[81] - 452000, 2);
  const t41 = t40 + Math.pow(predictions[82] - 126000, 2) + Math.pow(predictions[83] - 1111000, 2);
  const t42 = t41 + Math.pow(predictions[84] - 767000, 2) + Math.pow(predictions[85] - 725000, 2);
  const t43 = t42 + Math.pow(predictions[86] - 1309000, 2) + Math.pow(predictions[87] - 316000, 2);
  const t44 = t43 + Math.pow(predictions[88] - 445000, 2) + Math.pow(predictions[89] - 872000, 2);
  const t45 = t44 + Math.pow(predictions[90] - 663000, 2) + Math.pow(predictions[91] - 792000, 2);
  const t46 = t45 + Math.pow(predictions[92] - 792000, 2) + Math.pow(predictions[93] - 1552000, 2);
  const t47 = t46 + Math.pow(predictions[94] - 1145000, 2) + Math.pow(predictions[95] - 992000, 2);
  const t48 = t47 + Math.pow(predictions[96] - 1117000, 2) + Math.pow(predictions[97] - 299000, 2);
  const t49 = t48 + Math.pow(predictions[98] - 884000, 2) + Math.pow(predictions[99] - 1714000, 2);
  const t50 = t49 + Math.pow(predictions[100] - 2029000, 2) + Math.pow(predictions[101] - 926000, 2);
  const t51 = t50 + Math.pow(predictions[102] - 2002000, 2) + Math.pow(predictions[103] - 1382000, 2);
  const t52 = t51 + Math.pow(predictions[104] - 849000, 2) + Math.pow(predictions[105] - 1421000, 2);
  const t53 = t52 + Math.pow(predictions[106] - 303000, 2) + Math.pow(predictions[107] - 703000, 2);
  const t54 = t53 + Math.pow(predictions[108] - 672000, 2) + Math.pow(predictions[109] - 1630000, 2);
  const t55 = t54 + Math.pow(predictions[110] - 1331000, 2) + Math.pow(predictions[111] - 814000, 2);
  const t56 = t55 + Math.pow(predictions[112] - 1417000, 2) + Math.pow(predictions[113] - 921000, 2);
  const t57 = t56 + Math.pow(predictions[114] - 2077000, 2) + Math.pow(predictions[115] - 965000, 2);
  const t58 = t57 + Math.pow(predictions[116] - 816000, 2) + Math.pow(predictions[117] - 1360000, 2);
  const t59 = t58 + Math.pow(predictions[118] - 1708000, 2) + Math.pow(predictions[119] - 340000, 2);
  const t60 = t59 + Math.pow(predictions[120] - 655000, 2) + Math.pow(predictions[121] - 508000, 2);
  const t61 = t60 + Math.pow(predictions[122] - 1540000, 2) + Math.pow(predictions[123] - 530000, 2);
  const t62 = t61 + Math.pow(predictions[124] - 756000, 2) + Math.pow(predictions[125] - 1059000, 2);
  const t63 = t62 + Math.pow(predictions[126] - 1946000, 2) + Math.pow(predictions[127] - 525000, 2);
  const t64 = t63 + Math.pow(predictions[128] - 702000, 2) + Math.pow(predictions[129] - 745000, 2);
  const t65 = t64 + Math.pow(predictions[130] - 598000, 2) + Math.pow(predictions[131] - 1690000, 2);
  const t66 = t65 + Math.pow(predictions[132] - 740000, 2) + Math.pow(predictions[133] - 501000, 2);
  const t67 = t66 + Math.pow(predictions[134] - 1716000, 2) + Math.pow(predictions[135] - 1661000, 2);
  const t68 = t67 + Math.pow(predictions[136] - 1276000, 2) + Math.pow(predictions[137] - 340000, 2);
  const t69 = t68 + Math.pow(predictions[138] - 1315000, 2) + Math.pow(predictions[139] - 401000, 2);
  const t70 = t69 + Math.pow(predictions[140] - 1952000, 2) + Math.pow(predictions[141] - 268000, 2);
  const t71 = t70 + Math.pow(predictions[142] - 132000, 2) + Math.pow(predictions[143] - 679000, 2);
  const t72 = t71 + Math.pow(predictions[144] - 328000, 2) + Math.pow(predictions[145] - 108000, 2);
  const t73 = t72 + Math.pow(predictions[146] - 722000, 2) + Math.pow(predictions[147] - 1031000, 2);
  const t74 = t73 + Math.pow(predictions[148] - 217000, 2) + Math.pow(predictions[149] - 1275000, 2);
  const t75 = t74 + Math.pow(predictions[150] - 716000, 2) + Math.pow(predictions[151] - 1530000, 2);
  const t76 = t75 + Math.pow(predictions[152] - 1085000, 2) + Math.pow(predictions[153] - 489000, 2);
  const t77 = t76 + Math.pow(predictions[154] - 851000, 2) + Math.pow(predictions[155] - 488000, 2);
  const t78 = t77 + Math.pow(predictions[156] - 453000, 2) + Math.pow(predictions[157] - 648000, 2);
  const t79 = t78 + Math.pow(predictions[158] - 130000, 2) + Math.pow(predictions[159] - 878000, 2);
  const t80 = t79 + Math.pow(predictions[160] - 1964000, 2) + Math.pow(predictions[161] - 1301000, 2);
  const t81 = t80 + Math.pow(predictions[162] - 583000, 2) + Math.pow(predictions[163] - 253000, 2);
  const t82 = t81 + Math.pow(predictions[164] - 1247000, 2) + Math.pow(predictions[165] - 943000, 2);
  const t83 = t82 + Math.pow(predictions[166] - 930000, 2) + Math.pow(predictions[167] - 1686000, 2);
  const t84 = t83 + Math.pow(predictions[168] - 946000, 2) + Math.pow(predictions[169] - 967000, 2);
  const t85 = t84 + Math.pow(predictions[170] - 917000, 2) + Math.pow(predictions[171] - 986000, 2);
  const t86 = t85 + Math.pow(predictions[172] - 1020000, 2) + Math.pow(predictions[173] - 414000, 2);
  const t87 = t86 + Math.pow(predictions[174] - 727000, 2) + Math.pow(predictions[175] - 1408000, 2);
  const t88 = t87 + Math.pow(predictions[176] - 381000, 2) + Math.pow(predictions[177] - 1601000, 2);
  const t89 = t88 + Math.pow(predictions[178] - 359000, 2) + Math.pow(predictions[179] - 1787000, 2);
  const t90 = t89 + Math.pow(predictions[180] - 79000, 2) + Math.pow(predictions[181] - 1704000, 2);
  const t91 = t90 + Math.pow(predictions[182] - 1249000, 2) + Math.pow(predictions[183] - 1079000, 2);
  const t92 = t91 + Math.pow(predictions[184] - 781000, 2) + Math.pow(predictions[185] - 2040000, 2);
  const t93 = t92 + Math.pow(predictions[186] - 2054000, 2) + Math.pow(predictions[187] - 755000, 2);
  const t94 = t93 + Math.pow(predictions[188] - 823000, 2) + Math.pow(predictions[189] - 728000, 2);
  const t95 = t94 + Math.pow(predictions[190] - 776000, 2) + Math.pow(predictions[191] - 1602000, 2);
  const t96 = t95 + Math.pow(predictions[192] - 1567000, 2) + Math.pow(predictions[193] - 1785000, 2);
  const t97 = t96 + Math.pow(predictions[194] - 451000, 2) + Math.pow(predictions[195] - 1609000, 2);
  const t98 = t97 + Math.pow(predictions[196] - 894000, 2) + Math.pow(predictions[197] - 605000, 2);
  const t99 = t98 + Math.pow(predictions[198] - 671000, 2) + Math.pow(predictions[199] - 878000, 2);
  return Math.sqrt(t99 / 200);
}

export const houses = [[3.0, 155.0], [5.0, 158.0], [6.0, 307.0], [5.0, 190.0], [5.0, 189.0], [3.0, 101.0], [3.0, 116.0], [3.0, 159.0], [5.0, 256.0], [4.0, 175.0], [4.0, 169.0], [6.0, 235.0], [5.0, 148.0], [3.0, 76.0], [4.0, 200.0], [5.0, 211.0], [3.0, 91.0], [6.0, 217.0], [4.0, 83.0], [4.0, 158.0], [2.0, 65.0], [3.0, 113.0], [2.0, 51.0], [6.0, 209.0], [2.0, 103.0], [5.0, 101.0], [4.0, 216.0], [2.0, 88.0], [2.0, 47.0], [3.0, 90.0], [3.0, 117.0], [2.0, 91.0], [5.0, 168.0], [2.0, 56.0], [5.0, 180.0], [2.0, 108.0], [6.0, 295.0], [6.0, 312.0], [2.0, 87.0], [3.0, 106.0], [5.0, 220.0], [6.0, 256.0], [5.0, 105.0], [4.0, 209.0], [3.0, 117.0], [3.0, 164.0], [4.0, 134.0], [3.0, 145.0], [6.0, 217.0], [4.0, 196.0], [6.0, 233.0], [6.0, 306.0], [4.0, 203.0], [5.0, 157.0], [5.0, 171.0], [3.0, 117.0], [4.0, 167.0], [6.0, 200.0], [5.0, 195.0], [5.0, 121.0], [3.0, 131.0], [3.0, 90.0], [3.0, 65.0], [3.0, 72.0], [4.0, 95.0], [2.0, 62.0], [5.0, 143.0], [3.0, 119.0], [6.0, 310.0], [5.0, 202.0], [3.0, 123.0], [3.0, 85.0], [4.0, 161.0], [2.0, 50.0], [2.0, 63.0], [4.0, 168.0], [6.0, 196.0], [2.0, 104.0], [6.0, 304.0], [5.0, 176.0], [5.0, 191.0], [2.0, 73.0], [2.0, 53.0], [5.0, 176.0], [5.0, 133.0], [2.0, 90.0], [5.0, 192.0], [2.0, 62.0], [4.0, 80.0], [3.0, 123.0], [2.0, 85.0], [6.0, 121.0], [2.0, 108.0], [5.0, 216.0], [6.0, 182.0], [6.0, 162.0], [3.0, 157.0], [2.0, 62.0], [4.0, 136.0], [6.0, 253.0], [6.0, 307.0], [4.0, 141.0], [6.0, 315.0], [5.0, 204.0], [4.0, 140.0], [5.0, 204.0], [2.0, 65.0], [2.0, 86.0], [2.0, 86.0], [5.0, 244.0], [6.0, 205.0], [6.0, 128.0], [4.0, 218.0], [4.0, 143.0], [6.0, 317.0], [3.0, 131.0], [5.0, 147.0], [5.0, 199.0], [5.0, 267.0], [3.0, 72.0], [4.0, 118.0], [4.0, 91.0], [5.0, 234.0], [4.0, 83.0], [5.0, 124.0], [6.0, 175.0], [6.0, 303.0], [4.0, 105.0], [3.0, 105.0], [4.0, 126.0], [2.0, 81.0], [5.0, 264.0], [2.0, 106.0], [4.0, 87.0], [6.0, 245.0], [5.0, 256.0], [4.0, 189.0], [3.0, 82.0], [4.0, 187.0], [3.0, 80.0], [6.0, 309.0], [3.0, 61.0], [2.0, 46.0], [2.0, 83.0], [2.0, 67.0], [2.0, 47.0], [2.0, 109.0], [3.0, 154.0], [2.0, 59.0], [5.0, 183.0], [3.0, 110.0], [6.0, 227.0], [3.0, 162.0], [4.0, 94.0], [6.0, 128.0], [2.0, 74.0], [2.0, 72.0], [4.0, 113.0], [2.0, 44.0], [6.0, 146.0], [6.0, 300.0], [6.0, 204.0], [3.0, 100.0], [3.0, 62.0], [6.0, 199.0], [3.0, 129.0], [3.0, 126.0], [5.0, 260.0], [3.0, 131.0], [5.0, 157.0], [5.0, 155.0], [3.0, 147.0], [3.0, 141.0], [3.0, 90.0], [2.0, 90.0], [5.0, 198.0], [2.0, 68.0], [6.0, 231.0], [3.0, 69.0], [6.0, 260.0], [2.0, 42.0], [5.0, 256.0], [4.0, 175.0], [3.0, 154.0], [6.0, 120.0], [6.0, 317.0], [6.0, 321.0], [2.0, 96.0], [2.0, 109.0], [4.0, 130.0], [2.0, 99.0], [5.0, 235.0], [5.0, 226.0], [6.0, 253.0], [3.0, 92.0], [6.0, 233.0], [5.0, 148.0], [5.0, 102.0], [5.0, 104.0], [6.0, 150.0]];

export const prices = [1109000.0, 931000.0, 1948000.0, 1340000.0, 1280000.0, 646000.0, 851000.0, 1055000.0, 1692000.0, 1276000.0, 1168000.0, 1613000.0, 862000.0, 392000.0, 1349000.0, 1481000.0, 450000.0, 1437000.0, 451000.0, 1137000.0, 309000.0, 806000.0, 190000.0, 1344000.0, 738000.0, 623000.0, 1431000.0, 705000.0, 123000.0, 446000.0, 857000.0, 685000.0, 1101000.0, 211000.0, 1236000.0, 740000.0, 1868000.0, 1955000.0, 669000.0, 676000.0, 1482000.0, 1770000.0, 719000.0, 1370000.0, 863000.0, 1103000.0, 882000.0, 1069000.0, 1432000.0, 1321000.0, 1604000.0, 1929000.0, 1371000.0, 947000.0, 1066000.0, 866000.0, 1237000.0, 1264000.0, 1338000.0, 731000.0, 982000.0, 457000.0, 280000.0, 317000.0, 475000.0, 235000.0, 835000.0, 848000.0, 1982000.0, 1359000.0, 916000.0, 396000.0, 1173000.0, 143000.0, 275000.0, 1175000.0, 1168000.0, 750000.0, 1934000.0, 1120000.0, 1314000.0, 452000.0, 126000.0, 1111000.0, 767000.0, 725000.0, 1309000.0, 316000.0, 445000.0, 872000.0, 663000.0, 792000.0, 792000.0, 1552000.0, 1145000.0, 992000.0, 1117000.0, 299000.0, 884000.0, 1714000.0, 2029000.0, 926000.0, 2002000.0, 1382000.0, 849000.0, 1421000.0, 303000.0, 703000.0, 672000.0, 1630000.0, 1331000.0, 814000.0, 1417000.0, 921000.0, 2077000.0, 965000.0, 816000.0, 1360000.0, 1708000.0, 340000.0, 655000.0, 508000.0, 1540000.0, 530000.0, 756000.0, 1059000.0, 1946000.0, 525000.0, 702000.0, 745000.0, 598000.0, 1690000.0, 740000.0, 501000.0, 1716000.0, 1661000.0, 1276000.0, 340000.0, 1315000.0, 401000.0, 1952000.0, 268000.0, 132000.0, 679000.0, 328000.0, 108000.0, 722000.0, 1031000.0, 217000.0, 1275000.0, 716000.0, 1530000.0, 1085000.0, 489000.0, 851000.0, 488000.0, 453000.0, 648000.0, 130000.0, 878000.0, 1964000.0, 1301000.0, 583000.0, 253000.0, 1247000.0, 943000.0, 930000.0, 1686000.0, 946000.0, 967000.0, 917000.0, 986000.0, 1020000.0, 414000.0, 727000.0, 1408000.0, 381000.0, 1601000.0, 359000.0, 1787000.0, 79000.0, 1704000.0, 1249000.0, 1079000.0, 781000.0, 2040000.0, 2054000.0, 755000.0, 823000.0, 728000.0, 776000.0, 1602000.0, 1567000.0, 1785000.0, 451000.0, 1609000.0, 894000.0, 605000.0, 671000.0, 878000.0];

export const lineMiss = 84963.399493861;

function expectLength(array, length) {
  if (array.length !== length) throw new RangeError(`expected ${length}, got ${array.length}`);
}
